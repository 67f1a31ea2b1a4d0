import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from "@dagrejs/dagre";
import { enclosing, onGrid, type Box } from "./geometry";

export type Item = Box & { id: string };
export interface Link {
  source: string;
  target: string;
}

/** Between nodes side by side, along an edge, and between groups that no edge joins. */
const GAP = { across: 48, along: 112, apart: 112 };
/** The shape to aim for, as width to height. */
const ASPECT = 1.6;

/**
 * Lays the items out again from the same top left corner. Attachments run to the right, branches hang below their chat,
 * and unconnected groups fill rows in their present order.
 */
export function tidy(items: Item[], attachments: Link[], branches: Link[]): Item[] {
  const inOrder = items.toSorted((a, b) => a.y - b.y || a.x - b.x);
  const groups = connectedGroups(inOrder, [...attachments, ...branches]).map((group) => {
    const families = connectedGroups(group, branches).map((family) => layered(family.map(alone), branches, "TB"));
    return layered(families, attachments, "LR");
  });
  const placed = inRows(groups);
  return moved(placed, enclosing(items)).map((item) => ({ ...item, ...onGrid(item) }));
}

const alone = (item: Item) => [item];

/** The connected components, each in the order of `items`. */
function connectedGroups(items: Item[], links: Link[]): Item[][] {
  const sets = new Map(items.map((item) => [item.id, new Set([item.id])]));
  for (const { source, target } of links) {
    const [from, to] = [sets.get(source), sets.get(target)];
    if (!from || !to || from === to) continue;
    for (const id of to) sets.set(id, from.add(id));
  }
  return [...new Set(sets.values())].map((set) => items.filter((item) => set.has(item.id)));
}

/** Lays out blocks of items, each as one box, along the links between them. */
function layered(blocks: Item[][], links: Link[], rankdir: "LR" | "TB"): Item[] {
  if (blocks.length === 1) return blocks.flat();
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir, nodesep: GAP.across, ranksep: rankdir === "LR" ? GAP.along : GAP.across + 16 });
  const blockOf = new Map(blocks.flatMap((block, index) => block.map((item) => [item.id, String(index)] as const)));
  blocks.map(enclosing).forEach(({ width, height }, index) => graph.setNode(String(index), { width, height }));
  for (const { source, target } of links) {
    const [from, to] = [blockOf.get(source), blockOf.get(target)];
    if (from !== undefined && to !== undefined && from !== to) graph.setEdge(from, to, {});
  }
  layout(graph);
  return blocks.flatMap((block, index) => {
    const { x = 0, y = 0, width, height } = graph.node(String(index));
    return moved(block, { x: x - width / 2, y: y - height / 2 });
  });
}

function inRows(groups: Item[][]): Item[] {
  const area = groups.map(enclosing).reduce((sum, box) => sum + (box.width + GAP.apart) * (box.height + GAP.apart), 0);
  const rowWidth = Math.sqrt(area * ASPECT);
  let [x, y, bottom] = [0, 0, 0];
  return groups.flatMap((group) => {
    const { width, height } = enclosing(group);
    if (x > 0 && x + width / 2 > rowWidth) [x, y] = [0, bottom + GAP.apart];
    const placed = moved(group, { x, y });
    [x, bottom] = [x + width + GAP.apart, Math.max(bottom, y + height)];
    return placed;
  });
}

function moved(items: Item[], corner: { x: number; y: number }): Item[] {
  const { x, y } = enclosing(items);
  return items.map((item) => ({ ...item, x: item.x - x + corner.x, y: item.y - y + corner.y }));
}
