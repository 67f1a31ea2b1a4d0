import type { Node } from "@xyflow/react";
import type { Placement, RepoId } from "../api/generated";
import type { State } from "../state/reducer";
import { CHAT_SIZE, REPO_SIZE, type Box } from "./geometry";

// A flow node holds no more than where it is. Its component subscribes to the rest.
export type RepoFlowNode = Node<{ placement: Placement; repo: RepoId }, "repo">;
export type ChatFlowNode = Node<{ placement: Placement }, "chat">;
export type FlowNode = RepoFlowNode | ChatFlowNode;

/**
 * Brings the drawn nodes in line with the core's, keeping what only the canvas knows: selection, size, and a move that
 * the core has yet to confirm. Returns `drawn` itself when there is nothing to change.
 */
export function reconcile(drawn: FlowNode[], { repos, chats }: Pick<State, "repos" | "chats">): FlowNode[] {
  const stored: FlowNode[] = [
    ...Object.values(repos).flatMap(({ id, node, alias }): RepoFlowNode[] =>
      node
        ? [
            {
              ...at(node),
              type: "repo",
              data: { placement: node, repo: id },
              ariaLabel: `Repository ${alias}`,
            },
          ]
        : [],
    ),
    ...Object.values(chats).map(({ node, title }): ChatFlowNode => ({
      ...at(node),
      type: "chat",
      data: { placement: node },
      ariaLabel: `Chat ${title}`,
    })),
  ];

  const drawnById = new Map(drawn.map((node) => [node.id, node]));
  const next = stored.map((node) => {
    const old = drawnById.get(node.id);
    if (!old) return node;
    const moved = old.data.placement !== node.data.placement && !old.dragging;
    if (moved) return { ...old, ...node };
    return old.ariaLabel === node.ariaLabel ? old : { ...old, ariaLabel: node.ariaLabel };
  });
  return next.length === drawn.length && next.every((node, index) => node === drawn[index]) ? drawn : next;
}

function at({ id, x, y }: Placement) {
  return { id, position: { x, y } };
}

/** The room that a node takes or will soon grow into. */
export function room({ type, position, measured }: FlowNode): Box {
  const { width, height } = type === "repo" ? REPO_SIZE : CHAT_SIZE;
  return { ...position, width, height: Math.max(height, measured?.height ?? 0) };
}
