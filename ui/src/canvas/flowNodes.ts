import type { Edge, Node } from "@xyflow/react";
import type { Placement, RepoId } from "../api/generated";
import type { State } from "../state/reducer";
import { CHAT_SIZE, NOTE_SIZE, REPO_SIZE, type Box } from "./geometry";

// A React Flow node holds only its placement and size. Its component subscribes to the rest.
export type RepoFlowNode = Node<{ placement: Placement; repo: RepoId }, "repo">;
export type ChatFlowNode = Node<{ placement: Placement }, "chat">;
export type NoteFlowNode = Node<{ placement: Placement; width: number; height: number }, "note">;
export type FlowNode = RepoFlowNode | ChatFlowNode | NoteFlowNode;

/**
 * Brings the drawn nodes in line with the core's, keeping what only the canvas knows: selection, size, and a move that
 * the core has yet to confirm. Returns `drawn` itself when there is nothing to change.
 */
export function reconcile(drawn: FlowNode[], { repos, chats, notes }: Pick<State, "repos" | "chats" | "notes">) {
  const stored: FlowNode[] = [
    ...Object.values(repos).flatMap(({ id, node, alias }): RepoFlowNode[] =>
      node ? [{ ...at(node), type: "repo", data: { placement: node, repo: id }, ...named("Repository", alias) }] : [],
    ),
    ...Object.values(notes).map(({ node, title, width, height }): NoteFlowNode => ({
      ...at(node),
      type: "note",
      width,
      height,
      data: { placement: node, width, height },
      ...named("Note", title),
    })),
    ...Object.values(chats).map(({ node, title }): ChatFlowNode => ({
      ...at(node),
      type: "chat",
      data: { placement: node },
      ...named("Chat", title),
    })),
  ];

  const drawnById = new Map(drawn.map((node) => [node.id, node]));
  const next = stored.map((node): FlowNode => {
    const old = drawnById.get(node.id);
    if (!old) return node;
    const before: Record<string, unknown> = old.data;
    const moved = Object.entries(node.data).some(([key, value]) => before[key] !== value);
    if (moved && !old.dragging && !old.resizing) return { ...old, ...node };
    return old.ariaLabel === node.ariaLabel
      ? old
      : { ...old, ariaLabel: node.ariaLabel, domAttributes: node.domAttributes };
  });
  return orSame(drawn, next);
}

/** The links from each chat to its branches. */
export function branchLinks({ chats }: Pick<State, "chats">) {
  return Object.values(chats).flatMap(({ node, branched_from: source }) =>
    source !== null && source in chats ? [{ id: `branch-${node.id}`, source, target: node.id }] : [],
  );
}

/** The handles on a chat's bottom and top. Its other handle, and those of other nodes, have no id. */
export const BRANCH_HANDLES = { sourceHandle: "branches", targetHandle: "origin" };

export function reconcileEdges(drawn: Edge[], state: Pick<State, "edges" | "chats">): Edge[] {
  const stored: Edge[] = [
    ...state.edges.map((edge) => ({ ...edge, type: "attachment", ariaLabel: "Attachment" })),
    ...branchLinks(state).map((link) => ({
      ...link,
      ...BRANCH_HANDLES,
      type: "branch",
      selectable: false,
      ariaLabel: "Branch",
    })),
  ];
  const drawnById = new Map(drawn.map((edge) => [edge.id, edge]));
  const next = stored.map((edge) => drawnById.get(edge.id) ?? edge);
  return orSame(drawn, next);
}

function orSame<Item>(drawn: Item[], next: Item[]): Item[] {
  return next.length === drawn.length && next.every((item, index) => item === drawn[index]) ? drawn : next;
}

function at({ id, x, y }: Placement) {
  return { id, position: { x, y } };
}

/** A node's accessible label, and the name that it shows when the canvas is zoomed far out. */
function named(kind: string, name: string) {
  return { ariaLabel: `${kind} ${name}`, domAttributes: { "data-name": name } as Node["domAttributes"] };
}

const SIZES = { repo: REPO_SIZE, chat: CHAT_SIZE, note: NOTE_SIZE };

/** The box that a node occupies or will soon grow into. */
export function nodeBox({ type, position, measured, width, height }: FlowNode): Box {
  const usual = SIZES[type];
  return { ...position, width: width ?? usual.width, height: height ?? Math.max(usual.height, measured?.height ?? 0) };
}
