import { CircleStop, RotateCw, Scissors, Unplug } from "lucide-react";
import type { ModelId, NodeId, Turn } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { beginEdit, currentDraft } from "../composer/drafts";
import { copyPrompt } from "../composer/useSubmit";
import { Button } from "../controls/Button";
import { Callout, ErrorCallout, FieldError } from "../controls/Callout";
import { ModelRemedy } from "../models/ModelRemedy";
import { OtherModels, regenerate, useAnswering } from "./regenerate";

const endings = {
  stopped: { tone: "neutral", icon: CircleStop, title: "Stopped", text: "You stopped this answer." },
  "cut-off": { tone: "warning", icon: Scissors, title: "Cut off", text: "The model ran out of room for its answer." },
  interrupted: { tone: "warning", icon: Unplug, title: "Interrupted", text: "Lectern closed before the answer ended." },
  failed: { tone: "danger", icon: undefined, title: "Failed", text: "The model did not finish its answer." },
} as const;

/** Says why an answer is not whole. */
export function TurnEnding({ chat, turn: { id, message, status, error, model_id } }: { chat: NodeId; turn: Turn }) {
  const retry = useAttempt();
  const answering = useAnswering(chat);
  if (status === "streaming" || status === "done") return null;

  const { text, ...look } = endings[status];
  const again = (model: ModelId | null) => void retry.attempt(() => regenerate(chat, id, model));
  function copy() {
    beginEdit(chat, id, message);
    void retry.attempt(() => copyPrompt(chat, currentDraft(chat)));
  }
  const actions = (
    <>
      <Button small icon={RotateCw} busy={retry.busy} disabled={answering} onClick={() => again(null)}>
        Retry
      </Button>
      <OtherModels
        trigger={
          <Button small disabled={answering}>
            Another model…
          </Button>
        }
        onPick={again}
      />
      {status === "failed" && (
        <Button small onClick={copy}>
          Copy prompt
        </Button>
      )}
      <ModelRemedy error={error} model={model_id} />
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
      <FieldError error={retry.error} />
    </>
  );
}
