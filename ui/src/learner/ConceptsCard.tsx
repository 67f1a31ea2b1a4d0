import { useMemo, useState } from "react";
import type { TurnId } from "../api/generated";
import { useReply } from "../api/useReply";
import { FieldError } from "../controls/Callout";
import { useTurn } from "../state/threads";
import { showConcept, useLedgerVersion } from "./state";
import { ConceptLine } from "./StateMark";
import "./quiz.css";

const AT_FIRST = 4;

/** The concepts that the tutor has just added, as they stand now. */
export function ConceptsCard({ data, turn }: { data: unknown; turn: TurnId }) {
  const args = useMemo(() => ({ ids: Array.isArray(data) ? data.map(String) : [] }), [data]);
  const { last, error } = useReply("concepts", args, { revision: useLedgerVersion() });
  const [all, setAll] = useState(false);
  // Next to a quiz the list starts folded, since one of the statements would be the answer.
  const atFirst = useTurn(turn)?.steps.some(({ card }) => card?.kind === "quiz") ? 0 : AT_FIRST;
  if (!last || last.reply.length === 0) return <FieldError error={error ?? null} />;
  const long = atFirst === 0 || last.reply.length > atFirst + 1;
  return (
    <div className="mapped-concepts">
      <p className="caption">In your knowledge graph</p>
      <ul aria-label="In your knowledge graph">
        {(long && !all ? last.reply.slice(0, atFirst) : last.reply).map((concept) => (
          <li key={concept.id}>
            <ConceptLine concept={concept} onOpen={showConcept} />
          </li>
        ))}
      </ul>
      {long && (
        <button type="button" className="text-button" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${last.reply.length}`}
        </button>
      )}
    </div>
  );
}
