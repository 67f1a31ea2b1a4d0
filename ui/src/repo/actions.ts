import { call } from "../api/core";
import type { RepoEdit, RepoId } from "../api/generated";

export function editRepo(repo: RepoId, edit: RepoEdit): Promise<null> {
  return call("edit_repo", { repo, edit });
}

/** `null` goes back to the remote's default branch. */
export async function switchBranch(repo: RepoId, branch: string | null) {
  await editRepo(repo, { field: "branch", value: branch });
  await call("pull", { repo });
}
