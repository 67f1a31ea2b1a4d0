import { call } from "../api/core";
import type { Limits } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { FieldRow, Form, NumberField } from "../controls/Form";
import { exact } from "../format/quantities";
import { useWorkspace } from "../state/workspace";
import { useEdits } from "./useEdits";

const labels: Record<keyof Limits, string> = {
  received_mib: "Download (MiB)",
  file_mib: "One changed file (MiB)",
  files: "Files",
  depth: "Folder depth",
  stall_seconds: "Seconds without progress",
};
const names = Object.keys(labels) as (keyof Limits)[];

export function LimitsForm() {
  const { limits, default_limits, unused_days } = useWorkspace((state) => state.settings);
  const { text, changed, edited, setEdits, bind } = useEdits({ ...limits, unused_days });
  const { attempt, busy, error, clearError } = useAttempt();

  async function save() {
    // Only what was changed here: the command may be setting another.
    await call("edit_limits", { edit: Object.fromEntries(changed.map((name) => [name, Number(text(name))])) });
    setEdits({});
  }

  return (
    <Form className="settings-card" aria-label="Limits" onChange={clearError} onSubmit={() => attempt(save)}>
      <header>
        <h3>Limits</h3>
        <p className="caption">A pull that goes past one stops, and the last good pull stays in use.</p>
      </header>
      <FieldRow>
        {names.map((name) => (
          <div key={name} className="limit">
            <NumberField label={labels[name]} {...bind(name)} />
            <p className="caption">Default: {exact(default_limits[name])}</p>
          </div>
        ))}
        <div className="limit">
          <NumberField label="Days to keep an unused clone" min={0} {...bind("unused_days")} />
          <p className="caption">0 keeps it for ever</p>
        </div>
      </FieldRow>
      <FieldError error={error} />
      <footer>
        <Button type="submit" variant="primary" busy={busy} disabled={!edited}>
          Save limits
        </Button>
        {names.some((name) => text(name) !== String(default_limits[name])) && (
          <Button variant="quiet" onClick={() => setEdits((edits) => ({ ...edits, ...default_limits }))}>
            Fill in the defaults
          </Button>
        )}
      </footer>
    </Form>
  );
}
