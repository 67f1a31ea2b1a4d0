import { CircleCheck, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { ProviderView } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button, IconButton } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Confirm } from "../controls/Dialog";
import { warnIfCopyRemains } from "../controls/erasedToast";
import { withVault } from "../credentials/vault";
import { counted } from "../format/quantities";
import { ProviderDialog } from "../models/ProviderDialog";
import { providerLine } from "../models/wording";
import { useWorkspace } from "../state/workspace";
import { ModelRow } from "./ModelRow";

export function ProviderCard({ provider, onBrowse }: { provider: ProviderView; onBrowse: () => void }) {
  const { id, name } = provider;
  const models = useWorkspace((state) => state.settings.models).filter((model) => model.provider_id === id);
  const [dialog, setDialog] = useState<"edit" | "remove" | null>(null);
  const [offered, setOffered] = useState<number | null>(null);
  const { attempt, busy, error, clearError } = useAttempt();

  async function test() {
    setOffered(null);
    setOffered((await withVault(() => call("list_models", { provider: id }))).length);
  }

  function edit() {
    setOffered(null);
    clearError();
    setDialog("edit");
  }

  return (
    <div className="settings-list provider" role="group" aria-label={name}>
      <header>
        <div>
          <h3 className="truncate" title={name}>
            {name}
          </h3>
          <p className="caption truncate" title={provider.base_url}>
            {providerLine(provider)}
          </p>
        </div>
        <span className="in-use" role="status">
          {offered !== null && (
            <>
              <CircleCheck /> Connected, {counted(offered, "model")}
            </>
          )}
        </span>
        <Button small busy={busy} onClick={() => void attempt(test)}>
          Test
        </Button>
        <Button small icon={Plus} onClick={onBrowse}>
          Add models…
        </Button>
        <IconButton small icon={Pencil} label={`Edit ${name}`} onClick={edit} />
        <IconButton small icon={Trash2} label={`Remove ${name}`} onClick={() => setDialog("remove")} />
        <FieldError error={error} />
      </header>
      {models.length === 0 ? (
        <p className="provider-empty soft">None of its models has been added yet.</p>
      ) : (
        <ul aria-label={`Models of ${name}`}>
          {models.map((model) => (
            <ModelRow key={model.id} model={model} />
          ))}
        </ul>
      )}
      {dialog === "edit" && <ProviderDialog provider={provider} onClose={() => setDialog(null)} />}
      {dialog === "remove" && (
        <Confirm
          title={`Remove ${name}?`}
          confirm="Remove"
          cancel="Keep it"
          onConfirm={() => call("remove_provider", { provider: id }).then(warnIfCopyRemains)}
          onClose={() => setDialog(null)}
        >
          Its models and its stored key go too. Chats keep the answers that they have.
        </Confirm>
      )}
    </div>
  );
}
