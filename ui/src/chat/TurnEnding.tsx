import { CircleStop, RotateCw, Scissors, Unplug } from "lucide-react";
import { call } from "../api/core";
import type { ModelId, NodeId, Turn } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { Callout, ErrorCallout, FieldError } from "../controls/Callout";
import { copyPrompt } from "../manifest/copyPrompt";
import { ModelRemedy } from "../models/ModelRemedy";
import { useModel } from "../models/useModel";
import { AwaitedAnswer } from "./AwaitedAnswer";
import { OtherModels, regenerate, useAnswering, useDifferingModel } from "./regenerate";

const endings = {
  stopped: { tone: "neutral", icon: CircleStop, title: "Stopped", text: "You stopped this answer." },
  "cut-off": { tone: "warning", icon: Scissors, title: "Cut off", text: "The model ran out of room for its answer." },
  interrupted: { tone: "warning", icon: Unplug, title: "Interrupted", text: "Lectern closed before the answer ended." },
  failed: { tone: "danger", icon: undefined, title: "Failed", text: "The model did not finish its answer." },
} as const;

/** Says why an answer is incomplete, and offers to retry. */
export function TurnEnding({ chat, turn }: { chat: NodeId; turn: Turn }) {
  const { id, status, error, model_id } = turn;
  const retry = useAttempt();
  const answering = useAnswering(chat);
  const ownModel = useModel(model_id);
  const chatModel = useDifferingModel(chat, turn);
  if (status === "streaming" || status === "done") return null;
  if (status === "awaiting-answer") return <AwaitedAnswer chat={chat} turn={turn} />;

  const { text, ...look } = endings[status];
  const again = (model: ModelId | null) => void retry.attempt(() => regenerate(chat, id, model));
  const copy = () => void retry.attempt(async () => copyPrompt(await call("copy_turn", { chat, turn: id })));
  const retries = chatModel
    ? [ownModel, chatModel].flatMap((model) => (model ? [{ model: model.id, label: `Retry with ${model.label}` }] : []))
    : [{ model: null, label: "Retry" }];
  const actions = (
    <>
      {retries.map(({ model, label }) => (
        <Button key={model} small icon={RotateCw} busy={retry.busy} disabled={answering} onClick={() => again(model)}>
          {label}
        </Button>
      ))}
      <OtherModels
        trigger={
          <Button small disabled={answering}>
            Another model…
          </Button>
        }
        onPick={again}
      />
      {status === "failed" && (
        <Button small disabled={answering} onClick={copy}>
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
