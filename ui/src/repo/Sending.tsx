import type { Mode, Repo } from "../api/generated";
import { Segments, Switch } from "../controls/Choices";
import { orToast } from "../controls/toasts";
import { editRepo } from "./actions";
import { whatIsSent } from "./wording";

const modes = [
  ["mentions-only", "Mentions only"],
  ["all-files", "All filtered files"],
] as const;

export function ModeChoice({ mode, onChange }: { mode: Mode; onChange: (mode: Mode) => void }) {
  return <Segments<Mode> label="What an attached chat gets" options={modes} value={mode} onChange={onChange} />;
}

export function AlwaysResend({ repo }: { repo: Repo }) {
  return (
    <Switch
      checked={repo.always_resend}
      about={whatIsSent(repo)}
      onChange={(value) => orToast(editRepo(repo.id, { field: "always_resend", value }))}
    >
      Always resend
    </Switch>
  );
}
