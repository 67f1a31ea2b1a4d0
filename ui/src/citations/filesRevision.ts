import type { Repo } from "../api/generated";

/**
 * A key that changes whenever a repository may have a new snapshot. For a clone that is its commit. A local folder
 * changes with no event, so its key changes after a pull and each time that the window regains the focus.
 */
export function filesRevision(
  repos: Pick<Repo, "id" | "local" | "commit" | "pulled_at">[],
  focusCount: number,
): string {
  return JSON.stringify(
    repos.map(({ id, local, commit, pulled_at }) => [id, local ? [pulled_at, focusCount] : commit]),
  );
}
