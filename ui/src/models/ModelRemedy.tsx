import { useState } from "react";
import type { AppError, Code, ModelId } from "../api/generated";
import { Button } from "../controls/Button";
import { showSettings } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { ModelDialog } from "./ModelDialog";
import { ProviderDialog } from "./ProviderDialog";
import { useModel } from "./useModel";

const REMEDIES: Partial<Record<Code, { label: string; opens: "key" | "address" | "window" | "settings" }>> = {
  "model-auth-failed": { label: "Enter the API key", opens: "key" },
  "model-unreachable": { label: "Check the address", opens: "address" },
  "context-overflow": { label: "Check the window size", opens: "window" },
  "model-not-found": { label: "Manage models", opens: "settings" },
  "quota-spent": { label: "Add another model", opens: "settings" },
  "no-credit": { label: "Add another model", opens: "settings" },
};

/** A button that opens the setting which fixes a model's error, if there is one. A null model is the default. */
export function ModelRemedy({ error, model: id }: { error: AppError | null; model: ModelId | null }) {
  const model = useModel(id);
  const provider = useWorkspace((state) => state.settings.providers.find((each) => each.id === model?.provider_id));
  const [open, setOpen] = useState(false);
  const remedy = error && REMEDIES[error.code];
  if (!remedy || !model || !provider) return null;

  const { label, opens } = remedy;
  const close = () => setOpen(false);
  return (
    <>
      <Button small onClick={() => (opens === "settings" ? showSettings("Models") : setOpen(true))}>
        {label}
      </Button>
      {open && opens === "window" && <ModelDialog model={model} onClose={close} />}
      {open && (opens === "key" || opens === "address") && (
        <ProviderDialog provider={provider} first={opens} onClose={close} />
      )}
    </>
  );
}
