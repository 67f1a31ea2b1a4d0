import { CircleCheck, Cloud, Laptop, SlidersHorizontal, X } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { ModelView } from "../api/generated";
import { Button, IconButton } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { ModelDialog } from "../models/ModelDialog";
import { modelLine } from "../models/wording";
import { useWorkspace } from "../state/workspace";
import { Row } from "./Row";

export function ModelRow({ model }: { model: ModelView }) {
  const { id, label } = model;
  const isDefault = useWorkspace((state) => state.settings.default_model === id);
  const [editing, setEditing] = useState(false);

  return (
    <Row icon={model.local ? Laptop : Cloud} name={label} detail={modelLine(model)}>
      {/* One button in both states, so that the keyboard's focus stays. */}
      <Button
        small
        variant="quiet"
        className="model-default"
        icon={isDefault ? CircleCheck : undefined}
        aria-pressed={isDefault}
        onClick={() => orToast(call("set_default_model", { model: id }))}
      >
        {isDefault ? "Default" : "Make default"}
      </Button>
      <IconButton small icon={SlidersHorizontal} label={`Adjust ${label}`} onClick={() => setEditing(true)} />
      <IconButton
        small
        icon={X}
        label={`Remove ${label}`}
        onClick={() => orToast(call("remove_model", { model: id }))}
      />
      {editing && <ModelDialog model={model} onClose={() => setEditing(false)} />}
    </Row>
  );
}
