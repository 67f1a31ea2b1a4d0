import { Globe } from "lucide-react";
import type { Repo } from "../api/generated";
import { useWorkspace } from "../state/workspace";

/** On a node that shows a global repository: what is changed here is changed for its courses too. */
export function SharedNote({ repo }: { repo: Repo }) {
  const codes = useWorkspace(({ courses }) =>
    courses?.courses.flatMap(({ code, repos }) => (repos.some((it) => it.repo === repo.id) ? code : [])).join(", "),
  );
  if (!repo.global) return null;
  return (
    <p className="caption shared-note">
      <Globe />
      <span>
        {codes ? `Shared with ${codes}, filter and all.` : "Every chat can mention it."}
        {repo.former_alias && ` Here @git:${repo.former_alias} names it too.`}
      </span>
    </p>
  );
}
