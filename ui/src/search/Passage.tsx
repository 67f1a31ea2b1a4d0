import { AtSign } from "lucide-react";
import type { SearchHit } from "../api/generated";
import { Button } from "../controls/Button";
import { pathOf } from "../format/paths";
import { TypedMarks } from "./TypedMarks";

export function Passage({
  hit,
  query,
  onInsert,
}: {
  hit: SearchHit;
  query: string;
  onInsert: (mention: string) => void;
}) {
  return (
    <section className="search-passage" aria-label="Passage">
      <header>
        <div>
          <strong>{pathOf(hit)}</strong>
          <p className="caption">
            {hit.place} · {hit.why}
          </p>
        </div>
        <Button variant="primary" icon={AtSign} title={hit.mention} onClick={() => onInsert(hit.mention)}>
          Insert mention
        </Button>
      </header>
      <pre role="group" aria-label="Text of the passage" tabIndex={0}>
        <TypedMarks text={hit.text} query={query} />
      </pre>
    </section>
  );
}
