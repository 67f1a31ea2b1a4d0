import { ChevronDown, Settings2 } from "lucide-react";
import type { ModelId } from "../api/generated";
import { Button } from "../controls/Button";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "../controls/Menu";
import { showSettings } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { useModel } from "./useModel";
import { pickerLine } from "./wording";
import "./ModelPicker.css";

/** Cannot clash with a model's id, which always has a slash. */
const DEFAULT = "default";

interface Props {
  /** Null follows the default. */
  value: ModelId | null;
  onChange: (value: ModelId | null) => void;
}

/** Picks one of the student's models. It draws nothing while there are none. */
export function ModelPicker({ value, onChange }: Props) {
  const models = useWorkspace((state) => state.settings.models);
  const chosen = useModel(value);
  const usual = useModel(null);
  if (models.length === 0) return null;

  const label = chosen?.label ?? "Pick a model";
  const options = [
    ...(usual ? [{ value: DEFAULT, name: "Default", about: `Now ${usual.label}` }] : []),
    ...models.map((model) => ({ value: model.id, name: model.label, about: pickerLine(model) })),
  ];
  return (
    <Menu
      trigger={
        <Button small variant="quiet" className="model-picker" aria-label={`Model: ${label}`} title={label}>
          <span className="truncate">{label}</span>
          <ChevronDown />
        </Button>
      }
    >
      <MenuChoices
        label="Model"
        options={options}
        value={value ?? DEFAULT}
        onChange={(picked) => onChange(picked === DEFAULT ? null : picked)}
      />
      <MenuSeparator />
      <MenuItem icon={Settings2} onSelect={() => showSettings("Models")}>
        Manage models…
      </MenuItem>
    </Menu>
  );
}
