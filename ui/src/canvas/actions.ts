import { call } from "../api/core";
import type { NodeId, Point } from "../api/generated";
import { inTurn } from "../api/inTurn";
import { offerUndo, orToast, toast } from "../controls/toasts";
import { welcome, welcomeChat } from "../state/navigation";
import { nodeName, useWorkspace } from "../state/workspace";
import { CHAT_SIZE, NOTE_SIZE, PAIR_SIZE, REPO_SIZE } from "./geometry";
import { chosenNodes, spotFor, stage } from "./stage";

/** Pulls `url` on a new node, and opens a new chat that it is attached to. */
export async function startFrom(url: string, at: Point = spotFor(PAIR_SIZE, "right")) {
  const { chat } = await call("start", { url, at });
  welcomeChat(chat);
}

export async function addChat(at: Point = spotFor(CHAT_SIZE, "right", "chat")): Promise<NodeId> {
  const chat = await call("add_chat_node", { at });
  welcomeChat(chat);
  return chat;
}

export async function addRepo(at: Point = spotFor(REPO_SIZE, "left", "repo")) {
  welcome({ repo: await call("add_repo_node", { at }) });
}

export async function addNote(at: Point = spotFor(NOTE_SIZE, "left", "note", "repo")) {
  welcome({ note: await call("add_note_node", { at, text: "" }) });
}

/** Nodes by their names or, if they are many, by their number. */
function listed(names: string[]): string {
  return names.length > 2 ? `${names.length} nodes` : names.map((name) => `“${name}”`).join(" and ");
}

export async function deleteNodes(nodes: NodeId[]) {
  if (nodes.length === 0) return;
  const what = listed(nodes.map((node) => nodeName(useWorkspace.getState(), node)));
  stage()?.pane.focus();
  await call("delete_nodes", { nodes });
  offerUndo(`Deleted ${what}`, () => call("restore_nodes", { nodes }));
}

export function selectedEdges() {
  return (stage()?.flow.getEdges() ?? []).filter((edge) => edge.selected).map((edge) => edge.id);
}

export function deleteChosen(): Promise<unknown> {
  const nodes = chosenNodes().map((node) => node.id);
  // An edge goes with its node, and Undo brings both back.
  return nodes.length > 0 ? deleteNodes(nodes) : call("detach_all", { edges: selectedEdges() });
}

/** Joins the two nodes, or parts them if they are joined. */
export function toggleAttachment(source: NodeId, target: NodeId): Promise<null> {
  const edge = useWorkspace.getState().edges.find((edge) => edge.source === source && edge.target === target);
  return edge ? call("detach", { edge: edge.id }) : call("attach", { source, target });
}

const inOrder = inTurn();

export function replay(direction: "undo" | "redo"): Promise<void> {
  return inOrder(async () => {
    const { touched, removed } = await call(direction, {});
    welcome({ changed: touched });
    if (removed.length === 0) return;
    const nodes = removed.map(({ node }) => node);
    async function restore() {
      await call("restore_nodes", { nodes });
      welcome({ changed: nodes });
    }
    toast({
      tone: "neutral",
      title: `${direction === "undo" ? "Undo" : "Redo"} removed ${listed(removed.map(({ name }) => name))}`,
      action: { label: "Restore", run: () => orToast(restore()) },
    });
  });
}
