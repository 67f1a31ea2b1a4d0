import type { AppError } from "../api/generated";
import { FormEnd } from "../controls/Form";
import "./credentials.css";

/** A keyring may open its own prompt, often behind this window. CSS shows this hint only after a delay. */
export function KeyringWait() {
  return (
    <p className="caption keyring-wait" role="status">
      If your system asks to unlock its keyring, answer there.
    </p>
  );
}

interface Props {
  submit: string;
  busy: boolean;
  error: AppError | null;
  onCancel: () => void;
}

/** The end of a form that puts a secret in the vault. */
export function SecretFormEnd({ submit, busy, error, onCancel }: Props) {
  return (
    <FormEnd submit={error?.code === "vault-locked" ? "Retry" : submit} busy={busy} error={error} onCancel={onCancel}>
      {busy && <KeyringWait />}
    </FormEnd>
  );
}
