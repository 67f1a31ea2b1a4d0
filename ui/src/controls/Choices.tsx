import { RadioGroup, Switch as RadixSwitch } from "radix-ui";
import { useId } from "react";
import "./Choices.css";

interface SwitchProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** Explains the switch's present position. */
  about: string;
  children: string;
}

export function Switch({ checked, onChange, about, children }: SwitchProps) {
  const id = useId();
  return (
    <div className="switch">
      <label>
        {children}
        <RadixSwitch.Root checked={checked} onCheckedChange={onChange} aria-describedby={id}>
          <RadixSwitch.Thumb />
        </RadixSwitch.Root>
      </label>
      <p id={id}>{about}</p>
    </div>
  );
}

interface SegmentsProps<Value extends string> {
  label: string;
  options: readonly (readonly [value: Value, text: string])[];
  value: Value;
  onChange: (value: Value) => void;
}

export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>) {
  return (
    <RadioGroup.Root className="segments" aria-label={label} value={value} onValueChange={onChange}>
      {options.map(([option, text]) => (
        <RadioGroup.Item key={option} value={option}>
          {text}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
