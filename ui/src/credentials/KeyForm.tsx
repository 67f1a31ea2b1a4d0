import { useRef, useState } from "react";
import { asAppError, call } from "../api/core";
import type { Credential } from "../api/generated";
import { chooseKeyFile } from "../api/system";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { Segments } from "../controls/Choices";
import { Field, Form, type Entered } from "../controls/Form";
import { orToast } from "../controls/toasts";
import { SecretFormEnd } from "./SecretFormEnd";
import { withVault } from "./vault";

const ORIGINS = [
  ["generate", "Generate a key"],
  ["file", "Import a file"],
  ["pasted", "Paste a key"],
] as const;

type KeyOrigin = (typeof ORIGINS)[number][0];

interface Props {
  /** `isNew` if it was generated, so that no host knows it yet. */
  onAdded: (key: Credential, isNew: boolean) => void;
  onCancel: () => void;
}

export function KeyForm({ onAdded, onCancel }: Props) {
  const [origin, setOrigin] = useState<KeyOrigin>("generate");
  const [encrypted, setEncrypted] = useState(false);
  const { attempt, busy, error, clearError } = useAttempt();

  function store(entered: Entered): Promise<Credential> {
    const name = entered("name");
    if (origin === "generate") return call("generate_key", { name });
    const source = { kind: origin, value: entered("source") };
    return call("add_key", { name, source, passphrase: entered("passphrase") || null });
  }

  async function add(entered: Entered) {
    try {
      onAdded(await withVault(() => store(entered)), origin === "generate");
    } catch (thrown) {
      if (asAppError(thrown).code === "key-passphrase-needed") setEncrypted(true);
      throw thrown;
    }
  }

  function switchTo(next: KeyOrigin) {
    setOrigin(next);
    setEncrypted(false);
    clearError();
  }

  return (
    <Form onChange={clearError} onSubmit={(entered) => attempt(() => add(entered))}>
      <Segments<KeyOrigin> label="Where the key comes from" options={ORIGINS} value={origin} onChange={switchTo} />
      {origin === "generate" && (
        <p className="soft">Lectern makes an Ed25519 key and shows you its public half, to add to your account.</p>
      )}
      {origin === "file" && <KeyFile />}
      {origin === "pasted" && (
        <label className="field">
          Private key
          <textarea required name="source" className="input pasted-key" spellCheck={false} autoComplete="off" />
        </label>
      )}
      {encrypted && <Field autoFocus required type="password" name="passphrase" label="The key’s passphrase" />}
      <Field name="name" label="Name (optional)" placeholder="Such as University GitLab" />
      <SecretFormEnd
        submit={origin === "generate" ? "Generate" : "Add key"}
        busy={busy}
        error={error}
        onCancel={onCancel}
      />
    </Form>
  );
}

/** The path can be typed too, as file pickers hide `.ssh`. The core reads the file; the window never sees it. */
function KeyFile() {
  const field = useRef<HTMLInputElement>(null);

  async function choose() {
    const path = await chooseKeyFile();
    if (path !== null && field.current) field.current.value = path;
  }

  return (
    <div className="key-file">
      <Field ref={field} required name="source" label="Private key file" placeholder="Such as ~/.ssh/id_ed25519" />
      <Button onClick={() => orToast(choose())}>Choose…</Button>
    </div>
  );
}
