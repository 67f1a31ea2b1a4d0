import { ChevronDown, Globe, Paperclip } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import type { Mode, NodeId, Repo } from "../api/generated";
import { RepoChecks } from "../canvas/AttachmentChecks";
import { Button } from "../controls/Button";
import { Menu } from "../controls/Menu";
import { ModeMenu } from "../repo/Sending";
import { StateBadge } from "../repo/StateBadge";
import { MODE_NAMES } from "../repo/wording";
import { attachedRepos, mentionableRepos, useWorkspace } from "../state/workspace";
import { AttachedNotes } from "./AttachedNotes";

const shortModes: Record<Mode, string> = {
  "relevant-passages": "passages",
  "mentions-only": "mentions",
  "all-files": "all files",
};

/** The repositories that a chat can mention. */
export function Attachments({ chat }: { chat: NodeId }) {
  const repos = useWorkspace(useShallow((state) => mentionableRepos(state, chat)));
  const attached = useWorkspace(useShallow((state) => attachedRepos(state, chat)));
  return (
    <div className="attachments" role="group" aria-label="Repositories in this chat">
      {repos.map((repo) => (
        <Attachment key={repo.id} repo={repo} attached={attached.includes(repo)} />
      ))}
      <AttachedNotes chat={chat} />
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

function Attachment({ repo, attached }: { repo: Repo; attached: boolean }) {
  return (
    <span className="attachment" title={repo.url}>
      {attached ? <Paperclip /> : <Globe role="img" aria-label="Global" />}
      <span className="truncate">{repo.alias}</span>
      {repo.stale && <span className="attachment-stale">stale</span>}
      {attached && (
        <ModeMenu
          repo={repo}
          trigger={
            <button type="button" aria-label={`${repo.alias} sends: ${MODE_NAMES[repo.mode]}`}>
              {shortModes[repo.mode]}
              <ChevronDown />
            </button>
          }
        />
      )}
      {repo.state !== "pulled" && <StateBadge state={repo.state} />}
    </span>
  );
}
