import { Globe, Paperclip } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import type { NodeId } from "../api/generated";
import { RepoChecks } from "../canvas/AttachmentChecks";
import { Button } from "../controls/Button";
import { Menu } from "../controls/Menu";
import { StateBadge } from "../repo/StateBadge";
import { reposInReach, useWorkspace } from "../state/workspace";

/** The repositories that a chat can mention. */
export function Attachments({ chat }: { chat: NodeId }) {
  const repos = useWorkspace(useShallow((state) => reposInReach(state, chat)));
  return (
    <div className="attachments" role="group" aria-label="Repositories in this chat">
      {repos.map((repo) => (
        <span key={repo.id} className="attachment" title={repo.url}>
          {repo.node ? <Paperclip /> : <Globe role="img" aria-label="Global" />}
          <span className="truncate">{repo.alias}</span>
          {repo.mode === "all-files" && <span className="soft">all files</span>}
          {repo.stale && <span className="soft">stale</span>}
          {repo.state !== "pulled" && <StateBadge state={repo.state} />}
        </span>
      ))}
      <Menu
        trigger={
          <Button small variant="quiet" icon={repos.length === 0 ? Paperclip : undefined}>
            Attach…
          </Button>
        }
      >
        <RepoChecks chat={chat} />
      </Menu>
    </div>
  );
}
