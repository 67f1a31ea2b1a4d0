import { useState } from "react";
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
  const [shownAddress] = useState(base_url);

  async function save(draft: ProviderDraft) {
    // An empty address leaves it as it is now, which the command may have changed while this was open.
    const address = draft.address === shownAddress ? "" : draft.address;
    await call("edit_provider", { provider: id, draft: { ...draft, address } });
    onClose();
  }

  return (
    <Dialog small title={name} description="A key goes only to the server that it was entered for." onClose={onClose}>
      <ProviderForm
        address={shownAddress}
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
