import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { KeyForm } from "../credentials/KeyForm";
import { isSshKey, PublicKey, type SshKey } from "../credentials/PublicKey";
import { TokenForm } from "../credentials/TokenForm";
import { useWorkspace } from "../state/workspace";
import { CredentialRow } from "./CredentialRow";
import { Section } from "./Section";
import { VaultStatus } from "./VaultStatus";

export function Credentials() {
  const credentials = useWorkspace((state) => state.settings.credentials);
  const [open, setOpen] = useState<"new-key" | "new-token" | SshKey | null>(null);
  const close = () => setOpen(null);

  return (
    <Section
      title="Repository credentials"
      about="For private repositories. What works in your terminal, through ssh-agent or git’s credential helper, works here too."
    >
      {credentials.length === 0 ? (
        <p className="settings-none">No keys or tokens yet.</p>
      ) : (
        <ul className="settings-list" aria-label="Credentials">
          {credentials.map((credential) => (
            <CredentialRow key={credential.id} credential={credential} onShowKey={setOpen} />
          ))}
        </ul>
      )}
      <div className="settings-buttons">
        <Button icon={Plus} onClick={() => setOpen("new-key")}>
          Add an SSH key
        </Button>
        <Button icon={Plus} onClick={() => setOpen("new-token")}>
          Add a token
        </Button>
      </div>
      <VaultStatus />

      {open === "new-token" ? (
        <Dialog small title="Add a token" description="For HTTPS. It is sent to its own host only." onClose={close}>
          <TokenForm submit="Add token" onAdded={close} onCancel={close} />
        </Dialog>
      ) : open === "new-key" ? (
        <Dialog
          small
          title="Add an SSH key"
          description="For addresses such as git@github.com:owner/repo."
          onClose={close}
        >
          <KeyForm onAdded={(key, isNew) => setOpen(isNew && isSshKey(key) ? key : null)} onCancel={close} />
        </Dialog>
      ) : (
        open && (
          <Dialog small title="Public key" description="This half of the key is safe to share." onClose={close}>
            <div className="form">
              <PublicKey sshKey={open} />
              <footer>
                <Button autoFocus onClick={close}>
                  Done
                </Button>
              </footer>
            </div>
          </Dialog>
        )
      )}
    </Section>
  );
}
