import { call } from "../api/core";
import type { ProviderDraft, ProviderView } from "../api/generated";
import { Dialog } from "../controls/Dialog";
import { ProviderForm } from "./ProviderForm";

interface Props {
  provider: ProviderView;
  first?: "key" | "address";
  onClose: () => void;
}

/** Gives a provider another key or address. */
export function ProviderDialog({ provider, first = "key", onClose }: Props) {
  const { id, name, base_url, key, key_variable } = provider;

  async function save(draft: ProviderDraft) {
    await call("edit_provider", { provider: id, draft });
    onClose();
  }

  return (
    <Dialog small title={name} description="A key goes only to the server that it was entered for." onClose={onClose}>
      <ProviderForm
        address={base_url}
        first={first}
        keyPlaceholder={key ? "Stored. Type another to replace it." : "None is stored"}
        keyNote={
          key_variable && (
            <>
              The key in <code>{key_variable}</code> is used in place of a stored one.
            </>
          )
        }
        verb="Save"
        onSubmit={save}
        onCancel={onClose}
      />
    </Dialog>
  );
}
