import { call } from "../api/core";
import type { NodeId, Point } from "../api/generated";
import { orToast, toast } from "../controls/toasts";
import { openChat, useNavigation } from "../state/navigation";
import { repoAtNode, useWorkspace } from "../state/workspace";

/** Pulls `url` on a new node, and opens a new chat that it is attached to. */
export async function startFrom(url: string, at: Point) {
  const { chat } = await call("start", { url, at });
  welcomeChat(chat);
}

export async function addChat(at: Point) {
  welcomeChat(await call("add_chat_node", { at }));
}

export async function addRepo(at: Point) {
  useNavigation.setState({ arrival: { repo: await call("add_repo_node", { at }) } });
}

function welcomeChat(chat: NodeId) {
  openChat(chat);
  useNavigation.setState({ arrival: { chat } });
}

export async function deleteNodes(nodes: NodeId[]) {
  const [first] = nodes;
  if (first === undefined) return;
  const title = nodes.length === 1 ? `Deleted “${nodeName(first)}”` : `Deleted ${nodes.length} nodes`;
  await Promise.all(nodes.map((node) => call("delete_node", { node })));
  const undo = () => orToast(Promise.all(nodes.map((node) => call("restore_node", { node }))));
  toast({ tone: "neutral", title, action: { label: "Undo", run: undo } });
}

function nodeName(node: NodeId): string {
  const state = useWorkspace.getState();
  return repoAtNode(state, node)?.alias ?? state.chats[node]?.title ?? "";
}

/** Attaches the repository node `source` to the chat `target`, or detaches it if it is attached. */
export function toggleAttachment(source: NodeId, target: NodeId): Promise<null> {
  const edge = useWorkspace.getState().edges.find((edge) => edge.source === source && edge.target === target);
  return edge ? call("detach", { edge: edge.id }) : call("attach", { source, target });
}
