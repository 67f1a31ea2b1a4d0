import type { AppError } from "../api/generated";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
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
    <>
      <FieldError error={error} />
      <footer>
        {busy && <KeyringWait />}
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          {error?.code === "vault-locked" ? "Retry" : submit}
        </Button>
      </footer>
    </>
  );
}
