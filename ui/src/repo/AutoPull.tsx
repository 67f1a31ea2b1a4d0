import type { Repo } from "../api/generated";
import { Switch } from "../controls/Choices";
import { orToast } from "../controls/toasts";
import { editRepo } from "./actions";

/** The Auto Pull switch. A local folder has none, since it is read afresh at each send. */
export function AutoPull({ repo }: { repo: Repo }) {
  if (repo.local) return null;
  return (
    <Switch
      checked={repo.auto_pull}
      about={repo.auto_pull ? "New commits are pulled by themselves." : "New commits wait until you pull."}
      onChange={(value) => orToast(editRepo(repo.id, { field: "auto_pull", value }))}
    >
      Auto Pull
    </Switch>
  );
}
