import { Lock, LockOpen } from "lucide-react";
import { useState } from "react";
import type { VaultState } from "../api/generated";
import { Button } from "../controls/Button";
import { Callout } from "../controls/Callout";
import { EraseVault } from "../credentials/EraseVault";
import { askPassphrase } from "../credentials/vault";
import { useWorkspace } from "../state/workspace";

const states: Record<VaultState, { title?: string; text: string }> = {
  empty: { text: "Secrets are sealed under a key in your system’s keyring or, if there is none, under a passphrase." },
  keyring: { title: "Sealed with your keyring", text: "The key to your secrets is in your system’s keyring." },
  locked: { title: "Locked", text: "Lectern asks for your passphrase when it needs a secret." },
  unlocked: {
    title: "Unlocked",
    text: "Your secrets are sealed with your passphrase, and usable until Lectern closes.",
  },
};

export function VaultStatus() {
  const vault = useWorkspace((state) => state.settings.vault);
  const unsaved = useWorkspace((state) => state.settings.credentials.some(({ saved }) => !saved));
  const [erasing, setErasing] = useState(false);

  const actions =
    vault === "empty" ? (
      unsaved && (
        <Button small onClick={() => void askPassphrase("choose")}>
          Choose a passphrase and save
        </Button>
      )
    ) : (
      <>
        {vault === "locked" && (
          <Button small onClick={() => void askPassphrase("unlock")}>
            {unsaved ? "Unlock and save" : "Unlock"}
          </Button>
        )}
        <Button small onClick={() => setErasing(true)}>
          {vault === "locked" ? "Forgot the passphrase?" : "Erase all…"}
        </Button>
      </>
    );

  return (
    <Callout
      tone={unsaved ? "warning" : "neutral"}
      icon={vault === "unlocked" ? LockOpen : Lock}
      title={states[vault].title}
      actions={actions}
    >
      <p className="soft">{states[vault].text}</p>
      {unsaved && <p>A token that is not saved yet works only until Lectern closes.</p>}
      {erasing && <EraseVault onClose={() => setErasing(false)} />}
    </Callout>
  );
}
