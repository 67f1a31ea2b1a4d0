import { ChevronRight, LoaderCircle } from "lucide-react";
import { lazy, memo, Suspense, useDeferredValue, useState } from "react";
import type { Turn, TurnId } from "../api/generated";
import { Button } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { exact, filesAndTokens } from "../format/quantities";
import { spans } from "../format/spans";
import { TurnInspector } from "../inspector/Inspector";
import { useWorkspace } from "../state/workspace";
import { Notices } from "./Notices";
import { TurnEnding } from "./TurnEnding";

const Markdown = lazy(() => import("../markdown/Markdown"));

export const TurnView = memo(function TurnView({ id, last }: { id: TurnId; last: boolean }) {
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
      {turn.answer && <Answer text={turn.answer} />}
      <TurnEnding turn={turn} last={last} />
      <Footer turn={turn} />
      {inspecting && <TurnInspector turn={id} onClose={() => setInspecting(false)} />}
    </article>
  );
});

function Answer({ text }: { text: string }) {
  // When tokens come faster than Markdown is drawn, some states are skipped and typing stays smooth.
  const drawn = useDeferredValue(text);
  return (
    <div className="turn-answer" role="group" aria-label="Answer">
      <Suspense fallback={<p className="turn-message">{text}</p>}>
        <Markdown text={drawn} />
      </Suspense>
    </div>
  );
}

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
