import "./ProgressBar.css";

interface Props {
  label: string;
  done: number;
  /** 0 while it is unknown. */
  total: number;
  /** The progress in words. */
  text: string;
  aside?: string;
  /** For background work that nobody has to wait for. */
  quiet?: boolean;
}

export function ProgressBar({ label, done, total, text, aside, quiet }: Props) {
  const percent = total > 0 ? Math.min(100, Math.floor((100 * done) / total)) : undefined;
  return (
    <div className="progress" data-quiet={quiet}>
      <p className="caption">
        <span>{text}</span>
        {aside && <span>{aside}</span>}
      </p>
      <div role="progressbar" aria-label={label} aria-valuenow={percent} aria-valuetext={text}>
        <div style={{ width: percent === undefined ? undefined : `${percent}%` }} />
      </div>
    </div>
  );
}
