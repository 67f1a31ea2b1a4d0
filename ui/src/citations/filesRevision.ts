import type { Repo } from "../api/generated";

/**
 * Changes whenever a repository may have another snapshot. A clone's follows its commit. A local folder changes with
 * no event, so it is looked at again after a pull and each time that the window has been `returnedTo`.
 */
export function filesRevision(
  repos: Pick<Repo, "id" | "local" | "commit" | "pulled_at">[],
  returnedTo: number,
): string {
  return JSON.stringify(
    repos.map(({ id, local, commit, pulled_at }) => [id, local ? [pulled_at, returnedTo] : commit]),
  );
}
