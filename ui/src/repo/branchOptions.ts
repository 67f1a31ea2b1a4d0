import type { Repo } from "../api/generated";

interface BranchOption {
  /** `null` follows the remote's default. */
  branch: string | null;
  name: string;
  note?: string;
}

/** The default branch first, then the others that match. A name that was not there at the last pull can be tried too. */
export function branchOptions(repo: Pick<Repo, "branches" | "default_branch">, search: string): BranchOption[] {
  const typed = search.trim();
  const known: BranchOption[] = [
    repo.default_branch === null
      ? { branch: null, name: "Default branch" }
      : { branch: null, name: repo.default_branch, note: "default" },
    ...repo.branches.filter((name) => name !== repo.default_branch).map((name) => ({ branch: name, name })),
  ];
  const matches = known.filter(({ name }) => name.toLowerCase().includes(typed.toLowerCase()));
  const isNew = typed !== "" && !matches.some(({ name }) => name === typed);
  return isNew ? [...matches, { branch: typed, name: typed, note: "try this name" }] : matches;
}
