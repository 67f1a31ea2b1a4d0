import { call } from "../api/core";
import type { RepoEdit, RepoId } from "../api/generated";

export function editRepo(repo: RepoId, edit: RepoEdit): Promise<null> {
  return call("edit_repo", { repo, edit });
}

/** `null` goes back to the remote's default branch. */
export function switchBranch(repo: RepoId, branch: string | null): Promise<boolean> {
  return call("edit_and_pull", { repo, edit: { field: "branch", value: branch } });
}
