import { Check } from "lucide-react";
import { Checkbox } from "radix-ui";

interface Props {
  /** Not needed inside a `label`. */
  label?: string;
  checked: boolean;
  estimated?: boolean;
  tabIndex?: number;
  onChange: (checked: boolean) => void;
}

export function Tick({ label, checked, estimated, tabIndex, onChange }: Props) {
  return (
    <Checkbox.Root
      className="course-tick"
      aria-label={label}
      data-estimated={estimated}
      tabIndex={tabIndex}
      checked={checked}
      onCheckedChange={(now) => onChange(now === true)}
    >
      {/* Hidden, not removed: a label repeats a click whose target has left the page. */}
      <Check visibility={checked ? undefined : "hidden"} />
    </Checkbox.Root>
  );
}
