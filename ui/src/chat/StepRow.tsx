import { ChevronRight, TriangleAlert, Wrench } from "lucide-react";
import { memo, useState } from "react";
import type { NodeId, Step, TurnId } from "../api/generated";
import { CARDS } from "./cards";

/** A tool call: its card if it has one, or else a row that expands to show the call and its result. */
export const StepRow = memo(function StepRow({ step, turn, chat }: { step: Step; turn: TurnId; chat: NodeId }) {
  const [open, setOpen] = useState(false);
  const Card = step.card && CARDS[step.card.kind];
  if (Card) return <Card data={step.card?.data} turn={turn} chat={chat} />;

  const details = [step.call, step.result].filter(Boolean);
  return (
    <div className="step" data-failed={step.failed}>
      <button type="button" aria-expanded={open} disabled={details.length === 0} onClick={() => setOpen(!open)}>
        {step.failed ? <TriangleAlert /> : <Wrench />}
        <span className="truncate">{step.label}</span>
        {details.length > 0 && <ChevronRight />}
      </button>
      {open &&
        details.map((text, index) => (
          <pre key={index} tabIndex={0}>
            {text.trimEnd()}
          </pre>
        ))}
    </div>
  );
});
