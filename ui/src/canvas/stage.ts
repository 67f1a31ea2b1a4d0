import type { ReactFlowInstance } from "@xyflow/react";
import type { NodeId, Point } from "../api/generated";
import { useWorkspace } from "../state/workspace";
import { type FlowNode, reconcile, room } from "./flowNodes";
import { onGrid, type Side, type Size, spotAmong } from "./geometry";
import { usePreferences } from "./preferences";

/** The canvas as it is drawn, for the commands that reach it from outside. */
interface Stage {
  flow: ReactFlowInstance<FlowNode>;
  pane: HTMLElement;
  select: (nodes: NodeId[]) => void;
}

let drawn: Stage | null = null;

/** Absent while another view is shown. */
export function stage(): Stage | null {
  return drawn;
}

export function setStage(now: Stage | null) {
  drawn = now;
}

export function allNodes(): FlowNode[] {
  return drawn?.flow.getNodes() ?? reconcile([], useWorkspace.getState());
}

export function focusedNode(): FlowNode | undefined {
  return drawn?.flow.getNode(document.activeElement?.getAttribute("data-id") ?? "");
}

/** What a command is about: the selected nodes or, if the keyboard is on one that is not among them, that one. */
export function chosenNodes(): FlowNode[] {
  const nodes = drawn?.flow.getNodes() ?? [];
  const focused = focusedNode();
  return focused && !focused.selected ? [focused] : nodes.filter((node) => node.selected);
}

/** Whether the focus is on a button, link or menu within a node. Delete and Escape are then not meant for the node. */
export function isControlFocused(): boolean {
  const focused = document.activeElement;
  return Boolean(focused?.closest(".react-flow :is(button, a, .nokey)") && !focused.closest(".canvas-toolbar"));
}

export function snapped(point: Point): Point {
  return usePreferences.getState().snap ? onGrid(point) : { x: Math.round(point.x), y: Math.round(point.y) };
}

/** The place on the canvas that lies under a point of the window. */
export function spotUnder(point: Point): Point {
  return snapped(drawn?.flow.screenToFlowPosition(point) ?? { x: 0, y: 0 });
}

/** A free spot near the middle of what is in view, lined up with a node of one of these `kinds`. */
export function spotFor(size: Size, side: Side, ...kinds: FlowNode["type"][]): Point {
  const nodes = allNodes();
  let wanted = nodes.at(-1)?.position ?? { x: 0, y: 0 };
  if (drawn) {
    const { x, y, width, height } = drawn.pane.getBoundingClientRect();
    const middle = drawn.flow.screenToFlowPosition({ x: x + width / 2, y: y + height / 2 });
    wanted = { x: middle.x - size.width / 2, y: middle.y - size.height / 2 };
  }
  const peers = nodes.filter((node) => kinds.includes(node.type)).map(room);
  return snapped(spotAmong(peers, wanted, size, nodes.map(room), side));
}
