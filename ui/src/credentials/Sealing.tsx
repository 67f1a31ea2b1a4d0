import type { AppError } from "../api/generated";
import { FormEnd } from "../controls/Form";
import "./credentials.css";

/** A keyring may put up a prompt of its own, often behind this window. Shown only when the wait drags on. */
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
export function SealingFooter({ submit, busy, error, onCancel }: Props) {
  return (
    <FormEnd submit={error?.code === "vault-locked" ? "Retry" : submit} busy={busy} error={error} onCancel={onCancel}>
      {busy && <KeyringWait />}
    </FormEnd>
  );
}
