import { KeyRound } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { Repo } from "../api/generated";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { ExternalLink } from "../controls/ExternalLink";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";
import { KeyForm } from "./KeyForm";
import { isSshKey, PublicKey, type SshKey } from "./PublicKey";
import { TokenForm } from "./TokenForm";

interface Props {
  repo: Repo;
  onClose: () => void;
}

/** Follows Authentication Failed: adds the kind of credential that the repository needs, and then pulls. */
export function AccessDialog({ repo, onClose }: Props) {
  function pull() {
    onClose();
    orToast(call("pull", { repo: repo.id }));
  }

  if (repo.ssh) return <KeyAccess repo={repo} onPull={pull} onClose={onClose} />;
  const plain = repo.url.startsWith("http://");
  const host = repo.error?.host && (plain ? `http://${repo.error.host}` : repo.error.host);
  const how = plain ? ", unencrypted, since the address begins with http://" : "";
  return (
    <Dialog
      small
      title={`Add a token for ${repo.alias}`}
      description={`An access token that may read the repository is enough. It is sent to this host only${how}.`}
      onClose={onClose}
    >
      {repo.credential_page && (
        <p>
          <ExternalLink href={repo.credential_page}>Make a token in your account’s settings</ExternalLink>, then paste
          it here.
        </p>
      )}
      <TokenForm host={host} submit="Add and pull" onAdded={pull} onCancel={onClose} />
    </Dialog>
  );
}

function KeyAccess({ repo, onPull, onClose }: Props & { onPull: () => void }) {
  const keys = useWorkspace((state) => state.settings.credentials).filter(isSshKey);
  const [shown, setShown] = useState<SshKey>();

  if (shown) {
    return (
      <Dialog
        small
        title="Add this key to your account"
        description="The host lets you in once it knows the key’s public half, which is safe to share."
        onClose={onClose}
      >
        <div className="form">
          <PublicKey sshKey={shown} page={repo.credential_page} />
          <footer>
            <Button onClick={onClose}>Later</Button>
            <Button autoFocus variant="primary" onClick={onPull}>
              I have added it: pull
            </Button>
          </footer>
        </div>
      </Dialog>
    );
  }

  return (
    <Dialog
      small
      title={`Add an SSH key for ${repo.alias}`}
      description="Over SSH, the host must know one of your keys, even for a public repository."
      onClose={onClose}
    >
      {keys.length > 0 && (
        <div className="saved-keys">
          <span className="caption">Not added to the host yet? Show</span>
          {keys.map((key) => (
            <Button key={key.id} small icon={KeyRound} onClick={() => setShown(key)}>
              <span className="truncate">{key.name}</span>
            </Button>
          ))}
        </div>
      )}
      <KeyForm onAdded={(key, isNew) => (isNew && isSshKey(key) ? setShown(key) : onPull())} onCancel={onClose} />
    </Dialog>
  );
}
