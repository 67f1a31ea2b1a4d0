import type { Indexing, IndexPhase } from "../api/generated";
import { ProgressBar } from "../controls/ProgressBar";
import { exact } from "../format/quantities";

const phases: Record<IndexPhase, string> = {
  reading: "Indexing files",
  embedding: "Indexing by meaning",
};

export function IndexProgress({ indexing: { phase, done, total } }: { indexing: Indexing }) {
  return (
    <ProgressBar
      quiet
      label="Search index"
      done={done}
      total={total}
      text={total > 0 ? `${phases[phase]} ${exact(done)} of ${exact(total)}` : `${phases[phase]}…`}
      aside="Ask any time"
    />
  );
}
