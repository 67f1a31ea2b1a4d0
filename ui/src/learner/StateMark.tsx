import { BookOpen, CircleCheck, CircleDashed, CircleQuestionMark, CircleX, TriangleAlert } from "lucide-react";
import type { ConceptState, ConceptView } from "../api/generated";
import "./marks.css";

const STATES = {
  missed: { word: "Missed", icon: CircleX },
  "dont-know": { word: "Didn’t know", icon: CircleQuestionMark },
  known: { word: "Known", icon: CircleCheck },
  taught: { word: "Taught", icon: BookOpen },
  candidate: { word: "Not asked", icon: CircleDashed },
} satisfies Record<ConceptState, unknown>;

/** A state's icon and word, in its colour. */
export function StateMark({ state, children }: { state: ConceptState; children?: string }) {
  const { word, icon: Icon } = STATES[state];
  return (
    <span className="concept-mark" data-state={state}>
      <Icon />
      {children ?? word}
    </span>
  );
}

export function ConceptMarks({ concept }: { concept: ConceptView }) {
  return (
    <span className="concept-marks">
      {concept.kind === "misconception" && (
        <span className="concept-mark" data-state="missed">
          <TriangleAlert />
          Misconception
        </span>
      )}
      {/* "Not asked" adds nothing to a misconception. */}
      {(concept.kind === "truth" || concept.state !== "candidate") && <StateMark state={concept.state} />}
    </span>
  );
}

/** A concept on a line that opens it. */
export function ConceptLine({ concept, onOpen }: { concept: ConceptView; onOpen: (id: string) => void }) {
  return (
    <button type="button" className="concept-line" onClick={() => onOpen(concept.id)}>
      <ConceptMarks concept={concept} /> <span className="concept-statement">{concept.statement}</span>
    </button>
  );
}
