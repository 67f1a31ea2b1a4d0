import { Decoration } from "@codemirror/view";
import { EyeOff } from "lucide-react";
import type { SecretMark } from "../api/generated";
import { Button } from "../controls/Button";
import { Callout } from "../controls/Callout";
import { counted } from "../format/quantities";

export function secretMarks(secrets: SecretMark[]) {
  return secrets.map(({ from, to, kind }) =>
    Decoration.mark({
      class: "composer-secret",
      attributes: { title: `Will be masked: ${kind}`, spellcheck: "false" },
    }).range(from, to),
  );
}

interface Props {
  secrets: SecretMark[];
  /** Whether an answer is still arriving, so that nothing can be sent. */
  busy: boolean;
  onSend: () => void;
  onCopy: () => void;
}

/**
 * Warns of secrets in the message. "As typed" applies to one click and is not stored, so it cannot cover a secret that
 * is pasted later.
 */
export function Secrets({ secrets, busy, onSend, onCopy }: Props) {
  if (secrets.length === 0) return null;
  const kinds = [...new Set(secrets.map(({ kind }) => kind))].filter((kind) => kind !== "secret");
  const actions = (
    <>
      <Button small disabled={busy} onClick={onSend}>
        Send as typed
      </Button>
      <Button small variant="quiet" disabled={busy} onClick={onCopy}>
        Copy as typed
      </Button>
    </>
  );
  return (
    <Callout tone="neutral" icon={EyeOff} actions={actions}>
      <p>
        {counted(secrets.length, "secret")} in your message will be masked{kinds.length > 0 && `: ${kinds.join(", ")}`}.
      </p>
    </Callout>
  );
}
