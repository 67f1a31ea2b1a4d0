import { FolderOpen } from "lucide-react";
import { call } from "../api/core";
import type { Repo } from "../api/generated";
import { chooseFolder } from "../api/system";
import { IconButton } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { SavedInput } from "../controls/Fields";
import { orToast } from "../controls/toasts";
import type { SavedText } from "../controls/useSavedText";
import { BranchPicker } from "./BranchPicker";

/** Where a repository comes from: its URL and branch, or its folder. */
export function RepoSource({ repo, url }: { repo: Repo; url: SavedText }) {
  const pull = () => call("pull", { repo: repo.id });

  async function pickFolder() {
    const folder = await chooseFolder();
    if (folder === null) return;
    url.revert();
    await call("edit_and_pull", { repo: repo.id, edit: { field: "url", value: folder } });
  }

  return (
    <div className="repo-source">
      <div className="repo-url">
        <SavedInput
          field={url}
          name="url"
          label="Repository URL"
          placeholder="Repository URL"
          title={repo.url}
          readOnly={repo.state === "pulling"}
          onEnter={() => orToast(pull())}
        />
        {(repo.local || !repo.url) && (
          <IconButton
            variant="plain"
            icon={FolderOpen}
            label="Choose a folder…"
            onClick={() => orToast(pickFolder())}
          />
        )}
      </div>
      <FieldError id={url.errorId} error={url.error} />
      {repo.url && !repo.local && <BranchPicker repo={repo} />}
    </div>
  );
}
