import { RadioGroup, Switch as RadixSwitch } from "radix-ui";
import "./Choices.css";

interface SwitchProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  describedBy?: string;
  children: string;
}

export function Switch({ checked, onChange, describedBy, children }: SwitchProps) {
  return (
    <label className="switch">
      {children}
      <RadixSwitch.Root checked={checked} onCheckedChange={onChange} aria-describedby={describedBy}>
        <RadixSwitch.Thumb />
      </RadixSwitch.Root>
    </label>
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
