import type { Repo } from "../api/generated";

const listed = new Intl.ListFormat("en-GB");

/** `labs, notes and slides`, or nothing. */
export function aliases(repos: Pick<Repo, "alias">[]): string {
  return listed.format(repos.map(({ alias }) => alias));
}
