import type { NodeId } from "../api/generated";
import { MenuCheck, MenuLabel } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";
import { toggleAttachment } from "./actions";

interface Pair {
  name: string;
  source: NodeId;
  target: NodeId;
}

/** Menu items that attach and detach without a drag: every repository node and every note, for one chat. */
export function RepoChecks({ chat: target }: { chat: NodeId }) {
  const repos = Object.values(useWorkspace((state) => state.repos));
  const notes = Object.values(useWorkspace((state) => state.notes));
  return (
    <>
      <Checks
        label="Repositories"
        none="No repositories on the canvas"
        pairs={repos.flatMap(({ alias, node }) => (node ? [{ name: alias, source: node.id, target }] : []))}
      />
      <Checks label="Notes" pairs={notes.map(({ title, node }) => ({ name: title, source: node.id, target }))} />
    </>
  );
}

/** Menu items that attach one node to any chat or, if it is a note, to any other note. */
export function TargetChecks({ source }: { source: NodeId }) {
  const chats = useWorkspace((state) => state.chats);
  const notes = useWorkspace((state) => state.notes);
  const pairs = (targets: { title: string; node: { id: NodeId } }[]) =>
    targets.flatMap(({ title, node }) => (node.id === source ? [] : [{ name: title, source, target: node.id }]));
  return (
    <>
      <Checks label="Chats" none="No chats on the canvas" pairs={pairs(Object.values(chats))} />
      {source in notes && <Checks label="Notes" pairs={pairs(Object.values(notes))} />}
    </>
  );
}

function Checks({ label, none, pairs }: { label: string; none?: string; pairs: Pair[] }) {
  const edges = useWorkspace((state) => state.edges);
  if (pairs.length === 0) return none && <MenuLabel>{none}</MenuLabel>;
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
