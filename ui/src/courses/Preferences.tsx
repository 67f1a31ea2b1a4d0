import { useState } from "react";
import { call } from "../api/core";
import type { CourseSettings, CourseSettingsEdit, InBackground } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Switch } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { Field, FieldRow, Form, FormEnd, type Entered } from "../controls/Form";
import { closeDialog } from "../state/courses";
import { aboutBackground } from "./wording";
import { SummaryProblem } from "./SummaryProblem";

const NIGHT = { from: "22:00", to: "08:00" };

export function Preferences({ saved, background }: { saved: CourseSettings; background: InBackground }) {
  const [opened] = useState(saved);
  const [muted, setMuted] = useState(saved.muted);
  const [quiet, setQuiet] = useState(saved.quiet_hours !== null);
  const [summaries, setSummaries] = useState(saved.model_summaries);
  /** Null until the switch is touched. */
  const [atLogin, setAtLogin] = useState<boolean | null>(null);
  const { attempt, busy, error, clearError } = useAttempt();
  const hours = saved.quiet_hours ?? NIGHT;

  async function save(entered: Entered) {
    const quiet_hours = quiet ? { from: entered("from").trim(), to: entered("to").trim() } : null;
    const all: CourseSettingsEdit[] = [
      { field: "muted", value: muted },
      { field: "quiet_hours", value: quiet_hours },
      { field: "model_summaries", value: summaries },
    ];
    // Only what was changed here: the command may have set another while this was open.
    const edits = all.filter(({ field, value }) => JSON.stringify(value) !== JSON.stringify(opened[field]));
    await call("edit_course_settings", { edits });
    if (atLogin !== null) await call("set_background", { on: atLogin });
    closeDialog();
  }

  return (
    <Dialog small title="Notifications and summaries" description="For all your courses." onClose={closeDialog}>
      <Form onChange={clearError} onSubmit={(entered) => attempt(() => save(entered))}>
        <Switch checked={atLogin ?? background.on} onChange={setAtLogin} about={aboutBackground(background)}>
          {background.has_tray ? "Start at login and stay in the tray" : "Start at login"}
        </Switch>
        <Switch checked={muted} onChange={setMuted} about="No desktop notifications. The inbox still fills.">
          Mute
        </Switch>
        <Switch checked={quiet} onChange={setQuiet} about="Notifications wait until these are over, on your own clock.">
          Quiet hours
        </Switch>
        {quiet && (
          <FieldRow>
            <Field required label="From" name="from" placeholder={NIGHT.from} defaultValue={hours.from} />
            <Field required label="Until" name="to" placeholder={NIGHT.to} defaultValue={hours.to} />
          </FieldRow>
        )}
        <Switch
          checked={summaries}
          onChange={setSummaries}
          about="This sends your courses’ documents to your default model, and spends its quota or your money: a request for each document, a few at each sync. While it is off, summaries are the documents’ own sentences and nothing is sent."
        >
          Let the model write summaries
        </Switch>
        {summaries && <SummaryProblem />}
        <FormEnd submit="Save" busy={busy} error={error} onCancel={closeDialog} />
      </Form>
    </Dialog>
  );
}
