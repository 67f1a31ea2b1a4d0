import { ChevronRight, LoaderCircle } from "lucide-react";
import { memo, useState } from "react";
import type { Turn, TurnChanges, TurnId } from "../api/generated";
import { Answer } from "../citations/Answer";
import { ChangeNotice } from "../citations/ChangeNotice";
import { Button } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { exact, filesAndTokens } from "../format/quantities";
import { spans } from "../format/spans";
import { TurnInspector } from "../inspector/Inspector";
import { useWorkspace } from "../state/workspace";
import { Notices } from "./Notices";
import { TurnEnding } from "./TurnEnding";

interface Props {
  id: TurnId;
  last: boolean;
  changes: TurnChanges | undefined;
}

export const TurnView = memo(function TurnView({ id, last, changes }: Props) {
  const turn = useWorkspace((state) => state.turns[id]);
  const [inspecting, setInspecting] = useState(false);
  if (!turn) return null;

  return (
    <article className="turn" aria-label="Turn" aria-busy={turn.status === "streaming"}>
      <div className="turn-question">
        <p className="turn-message">
          {spans(turn.message, turn.mentions).map(({ text, marked }, index) => (
            <span key={index} className={marked ? "mention" : undefined}>
              {text}
            </span>
          ))}
        </p>
        <Button
          small
          variant="quiet"
          title="See what was sent"
          aria-haspopup="dialog"
          onClick={() => setInspecting(true)}
        >
          {filesAndTokens(turn.usage.files, turn.usage.total)}
          <ChevronRight />
        </Button>
      </div>
      <Notices notices={turn.notices} />
      {turn.answer && <Answer turn={turn} />}
      {changes && <ChangeNotice changes={changes} />}
      <TurnEnding turn={turn} last={last} />
      <Footer turn={turn} />
      {inspecting && <TurnInspector turn={id} onClose={() => setInspecting(false)} />}
    </article>
  );
});

function Footer({ turn: { status, answer, model, reported } }: { turn: Turn }) {
  if (status === "streaming") {
    return (
      <footer className="turn-footer">
        <LoaderCircle className="spin" />
        <span className="truncate">{answer ? `${model} is answering…` : `Waiting for ${model}…`}</span>
      </footer>
    );
  }
  if (!answer) return null;
  return (
    <footer className="turn-footer">
      <span className="truncate">
        {model}
        {reported && ` · ${exact(reported.prompt_tokens)} tokens in, ${exact(reported.answer_tokens)} out`}
      </span>
      <CopyButton label="Copy answer" text={answer} />
    </footer>
  );
}
