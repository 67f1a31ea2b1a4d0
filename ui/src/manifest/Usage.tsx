import type { Usage } from "../api/generated";
import { compact, exact } from "../format/quantities";
import "./Usage.css";

const sections = [
  ["instructions", "Instructions"],
  ["history", "History"],
  ["content", "Content"],
  ["message", "Message"],
] as const;

export function usageTotal({ total, budget }: Usage): string {
  return budget === null ? `${exact(total)} tokens` : `${exact(total)} of ${exact(budget)} tokens`;
}

/** A prompt's sections, stacked against its budget. */
export function UsageBar({ usage }: { usage: Usage }) {
  const full = Math.max(usage.budget ?? 0, usage.total, 1);
  return (
    <div
      className="usage-bar"
      role="meter"
      aria-label="Tokens in the prompt"
      aria-valuemin={0}
      aria-valuemax={full}
      aria-valuenow={usage.total}
      aria-valuetext={usageTotal(usage)}
    >
      {sections.map(
        ([section]) =>
          usage[section] > 0 && (
            <span key={section} data-section={section} style={{ width: `${(100 * usage[section]) / full}%` }} />
          ),
      )}
    </div>
  );
}

export function UsageLegend({ usage }: { usage: Usage }) {
  return (
    <ul className="usage-legend" aria-label="Tokens by section">
      {sections.map(([section, name]) => (
        <li key={section} title={`${exact(usage[section])} tokens`}>
          <i data-section={section} />
          {name} <b>{compact(usage[section])}</b>
        </li>
      ))}
    </ul>
  );
}
