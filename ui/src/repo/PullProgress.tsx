import type { Progress, PullPhase } from "../api/generated";
import { ProgressBar } from "../controls/ProgressBar";
import { bytes, exact } from "../format/quantities";

const phases: Record<PullPhase, string> = {
  connecting: "Connecting",
  receiving: "Receiving",
  resolving: "Resolving",
  reading: "Reading files",
};

export function PullProgress({ progress }: { progress: Progress | null }) {
  const { phase, done, total, bytes: received } = progress ?? { phase: "connecting", done: 0, total: 0, bytes: 0 };
  const text = total > 0 ? `${phases[phase]} ${exact(done)} of ${exact(total)}` : `${phases[phase]}…`;
  return (
    <div className="pull-progress">
      <ProgressBar
        label="Pull progress"
        done={done}
        total={total}
        text={text}
        aside={received > 0 ? bytes(received) : undefined}
      />
    </div>
  );
}
