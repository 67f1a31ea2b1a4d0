import type { NodeId } from "../api/generated";
import { MenuCheck, MenuLabel } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";
import { toggleAttachment } from "./actions";

/** Menu items that attach and detach without a drag: every repository node, for one chat. */
export function RepoChecks({ chat }: { chat: NodeId }) {
  const repos = useWorkspace((state) => state.repos);
  const pairs = Object.values(repos).flatMap((repo) =>
    repo.node ? [{ name: repo.alias, source: repo.node.id, target: chat }] : [],
  );
  return <Checks label={pairs.length > 0 ? "Attach repositories" : "No repositories on the canvas"} pairs={pairs} />;
}

/** The same from the other end: every chat, for one repository node. */
export function ChatChecks({ source }: { source: NodeId }) {
  const chats = useWorkspace((state) => state.chats);
  const pairs = Object.values(chats).map((chat) => ({ name: chat.title, source, target: chat.node.id }));
  return <Checks label={pairs.length > 0 ? "Attach to" : "No chats to attach to"} pairs={pairs} />;
}

function Checks({ label, pairs }: { label: string; pairs: { name: string; source: NodeId; target: NodeId }[] }) {
  const edges = useWorkspace((state) => state.edges);
  return (
    <>
      <MenuLabel>{label}</MenuLabel>
      {pairs.map(({ name, source, target }) => (
        <MenuCheck
          key={source + target}
          checked={edges.some((edge) => edge.source === source && edge.target === target)}
          onSelect={() => orToast(toggleAttachment(source, target))}
        >
          {name}
        </MenuCheck>
      ))}
    </>
  );
}
