import dagre from "@dagrejs/dagre";
import type { ConceptLink, Point } from "../api/generated";

export const CONCEPT_SIZE = { width: 224, height: 96 };
const GAP = 16;
const RANK_GAP = 56;
/** The drawing's target ratio of width to height, about that of its pane. */
const ASPECT = 1.6;

type Link = Pick<ConceptLink, "from" | "to">;

interface Drawing {
  width: number;
  height: number;
  corners: [id: string, corner: Point][];
}

/**
 * The top left corner of each concept. Prerequisites stand to the left. Parts that are not connected are drawn apart
 * and set in rows, since dagre alone would stack them in one tall column.
 */
export function layOut(ids: string[], links: Link[]): Map<string, Point> {
  const drawings = connectedParts(ids, links).map((part) => draw(part, links));
  drawings.sort((one, other) => other.height - one.height || other.width - one.width);
  const area = drawings.reduce((sum, { width, height }) => sum + (width + RANK_GAP) * (height + GAP), 0);
  const rowWidth = Math.max(Math.sqrt(area * ASPECT), ...drawings.map(({ width }) => width));

  const corners = new Map<string, Point>();
  let [x, y, bottom] = [0, 0, 0];
  for (const drawing of drawings) {
    if (x > 0 && x + drawing.width > rowWidth) [x, y] = [0, bottom + 2 * GAP];
    for (const [id, corner] of drawing.corners) corners.set(id, { x: x + corner.x, y: y + corner.y });
    x += drawing.width + RANK_GAP;
    bottom = Math.max(bottom, y + drawing.height);
  }
  return corners;
}

function connectedParts(ids: string[], links: Link[]): string[][] {
  const neighbours = new Map(ids.map((id) => [id, [] as string[]]));
  for (const { from, to } of links) {
    neighbours.get(from)?.push(to);
    neighbours.get(to)?.push(from);
  }
  const left = new Set(ids);
  const parts = [];
  for (const first of left) {
    // A set's loop also reaches what is added during it.
    const part = new Set([first]);
    for (const id of part) {
      left.delete(id);
      neighbours.get(id)?.forEach((other) => part.add(other));
    }
    parts.push([...part]);
  }
  return parts;
}

function draw(ids: string[], links: Link[]): Drawing {
  // An id may be any text, and dagre keeps its nodes as the keys of plain objects.
  const names = new Map(ids.map((id, index) => [id, `n${index}`]));
  const boxes = ids.map((id) => ({ id, box: { ...CONCEPT_SIZE, x: 0, y: 0 } }));
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: GAP, edgesep: GAP / 2, ranksep: RANK_GAP });
  boxes.forEach(({ box }, index) => graph.setNode(`n${index}`, box));
  for (const link of links) {
    const [from, to] = [names.get(link.from), names.get(link.to)];
    if (from !== undefined && to !== undefined && from !== to) graph.setEdge(from, to, {});
  }
  if (ids.length > 1) dagre.layout(graph);

  const [xs, ys] = [boxes.map(({ box }) => box.x), boxes.map(({ box }) => box.y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    width: Math.max(...xs) - left + CONCEPT_SIZE.width,
    height: Math.max(...ys) - top + CONCEPT_SIZE.height,
    corners: boxes.map(({ id, box }) => [id, { x: box.x - left, y: box.y - top }]),
  };
}
