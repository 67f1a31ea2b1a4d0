import type { ReactFlowInstance } from "@xyflow/react";
import type { NodeId, Point } from "../api/generated";
import { useWorkspace } from "../state/workspace";
import { nodeBox, reconcile, type FlowNode } from "./flowNodes";
import { onGrid, spotAmong, type Side, type Size } from "./geometry";
import { usePreferences } from "./preferences";

/** A handle on the mounted canvas, for commands that run outside its component. */
interface MountedCanvas {
  flow: ReactFlowInstance<FlowNode>;
  pane: HTMLElement;
  select: (nodes: NodeId[]) => void;
}

let mounted: MountedCanvas | null = null;

/** Null while another view is shown. */
export function mountedCanvas(): MountedCanvas | null {
  return mounted;
}

export function setMountedCanvas(now: MountedCanvas | null) {
  mounted = now;
}

export function allNodes(): FlowNode[] {
  return mounted?.flow.getNodes() ?? reconcile([], useWorkspace.getState());
}

export function focusedNode(): FlowNode | undefined {
  return mounted?.flow.getNode(document.activeElement?.getAttribute("data-id") ?? "");
}

/** The nodes that a command acts on: the selection or, if an unselected node has the focus, that node. */
export function targetNodes(): FlowNode[] {
  const nodes = mounted?.flow.getNodes() ?? [];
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
  return snapped(mounted?.flow.screenToFlowPosition(point) ?? { x: 0, y: 0 });
}

/** A free position near the middle of the view, lined up with a node of one of `kinds`. */
export function spotFor(size: Size, side: Side, ...kinds: FlowNode["type"][]): Point {
  const nodes = allNodes();
  let wanted = nodes.at(-1)?.position ?? { x: 0, y: 0 };
  if (mounted) {
    const { x, y, width, height } = mounted.pane.getBoundingClientRect();
    const middle = mounted.flow.screenToFlowPosition({ x: x + width / 2, y: y + height / 2 });
    wanted = { x: middle.x - size.width / 2, y: middle.y - size.height / 2 };
  }
  const peers = nodes.filter((node) => kinds.includes(node.type)).map(nodeBox);
  return snapped(spotAmong(peers, wanted, size, nodes.map(nodeBox), side));
}
