import type { Progress, PullPhase } from "../api/generated";
import { bytes, exact } from "../format/quantities";

const phases: Record<PullPhase, string> = {
  connecting: "Connecting",
  receiving: "Receiving",
  resolving: "Resolving",
  reading: "Reading files",
};

export function PullProgress({ progress }: { progress: Progress | null }) {
  const { phase, done, total, bytes: received } = progress ?? { phase: "connecting", done: 0, total: 0, bytes: 0 };
  const percent = total > 0 ? Math.floor((100 * done) / total) : undefined;
  const text = total > 0 ? `${phases[phase]} ${exact(done)} of ${exact(total)}` : `${phases[phase]}…`;
  return (
    <div className="pull-progress">
      <p className="caption">
        <span>{text}</span>
        {received > 0 && <span>{bytes(received)}</span>}
      </p>
      <div role="progressbar" aria-label="Pull progress" aria-valuenow={percent} aria-valuetext={text}>
        <div style={{ width: percent === undefined ? undefined : `${percent}%` }} />
      </div>
    </div>
  );
}
