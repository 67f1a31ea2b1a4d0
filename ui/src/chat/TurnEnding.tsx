import { CircleStop, RotateCw, Scissors, Unplug } from "lucide-react";
import { call } from "../api/core";
import type { Code, Turn } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { Callout, ErrorCallout, FieldError } from "../controls/Callout";
import { withVault } from "../credentials/vault";
import { showSettings } from "../state/navigation";

const endings = {
  stopped: { tone: "neutral", icon: CircleStop, title: "Stopped", text: "You stopped this answer." },
  "cut-off": { tone: "warning", icon: Scissors, title: "Cut off", text: "The model ran out of room for its answer." },
  interrupted: { tone: "warning", icon: Unplug, title: "Interrupted", text: "Lectern closed before the answer ended." },
  failed: { tone: "danger", icon: undefined, title: "Failed", text: "The model did not finish its answer." },
} as const;

/** The failures that a field of the model's settings mends. */
const mends: Partial<Record<Code, { label: string; field: string }>> = {
  "model-unreachable": { label: "Check the base URL", field: "base_url" },
  "model-auth-failed": { label: "Enter the API key", field: "key" },
  "model-not-found": { label: "Check the model’s name", field: "model" },
  "context-overflow": { label: "Check the window size", field: "window" },
};

/** Says why an answer is not whole. Only a chat's last turn can be retried. */
export function TurnEnding({ turn: { chat, status, error }, last }: { turn: Turn; last: boolean }) {
  const retry = useAttempt();
  if (status === "streaming" || status === "done") return null;

  const { text, ...look } = endings[status];
  const mend = error && mends[error.code];
  const actions = last && (
    <>
      <Button
        small
        icon={RotateCw}
        busy={retry.busy}
        onClick={() => void retry.attempt(() => withVault(() => call("retry", { chat })))}
      >
        Retry
      </Button>
      {mend && (
        <Button small onClick={() => showSettings("Model", mend.field)}>
          {mend.label}
        </Button>
      )}
    </>
  );

  return (
    <>
      {status === "failed" && error ? (
        <ErrorCallout title={look.title} error={error} actions={actions} />
      ) : (
        <Callout {...look} actions={actions}>
          {text}
        </Callout>
      )}
      {last && <FieldError error={retry.error} />}
    </>
  );
}
