import { ArrowDownToLine, ListFilter, RotateCw, X } from "lucide-react";
import { call } from "../api/core";
import type { Repo } from "../api/generated";
import { Button } from "../controls/Button";
import { orToast } from "../controls/toasts";
import type { SavedText } from "../controls/useSavedText";
import { useNavigation } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { remedy } from "./remedy";

/** `url` is the repository's URL field, if it has one: what it shows is saved before the pull. */
export function PullButtons({ repo, url }: { repo: Repo; url?: SavedText }) {
  const pulling = repo.state === "pulling";
  const failed = repo.state === "error";
  const vault = useWorkspace((state) => state.settings.vault);
  const nextStep = failed ? remedy(repo, vault) : undefined;

  async function pull() {
    if (!url || (await url.save())) await call("pull", { repo: repo.id });
  }

  return (
    <div className="pull-buttons">
      {nextStep && (
        <Button variant="primary" className="remedy-button" icon={nextStep.icon} onClick={nextStep.run}>
          <span className="truncate">{nextStep.label}</span>
        </Button>
      )}
      {/* One button in all states, so that the keyboard's focus outlasts the pull. */}
      <Button
        variant={pulling || nextStep ? "plain" : "primary"}
        icon={pulling ? X : failed ? RotateCw : ArrowDownToLine}
        // Leaving the URL field saves it, which can move this button from under a pointer that is half-way through a click.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => orToast(pulling ? call("cancel_pull", { repo: repo.id }) : pull())}
      >
        {pulling ? "Cancel" : failed ? "Retry" : "Pull"}
      </Button>
      {repo.pulled_at && (
        <Button icon={ListFilter} onClick={() => useNavigation.setState({ filtering: repo.id })}>
          Filter files
        </Button>
      )}
    </div>
  );
}
