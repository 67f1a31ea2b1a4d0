import type { Point, Viewport } from "../api/generated";

export interface Size {
  width: number;
  height: number;
}
export type Box = Point & Size;

/** The room that each kind of node needs. A repository node grows to this height once it is pulled. */
export const REPO_SIZE: Size = { width: 296, height: 336 };
export const CHAT_SIZE: Size = { width: 256, height: 152 };
/** A repository with the chat that `start` puts 400 px to its right. */
export const PAIR_SIZE: Size = { width: 400 + CHAT_SIZE.width, height: REPO_SIZE.height };

export const MIN_ZOOM = 0.2;
const READABLE_ZOOM = 0.6;
const GAP = 48;
const MARGIN = 24;

/** A corner near `wanted` at which a box of `size` keeps its distance from all that are `taken`. */
export function freeSpot(wanted: Point, size: Size, taken: Box[]): Point {
  // One of these is always free: the one beyond the farthest box.
  const beside = (box: Box): Point[] => [
    { x: wanted.x, y: box.y + box.height + GAP },
    { x: box.x + box.width + GAP, y: wanted.y },
    { x: box.x - size.width - GAP, y: wanted.y },
    { x: wanted.x, y: box.y - size.height - GAP },
  ];
  const distance = ({ x, y }: Point) => Math.hypot(x - wanted.x, y - wanted.y);
  const isFree = (spot: Point) => !taken.some((box) => crowds({ ...spot, ...size }, box));
  return [wanted, ...taken.flatMap(beside)].sort((a, b) => distance(a) - distance(b)).find(isFree) ?? wanted;
}

function crowds(a: Box, b: Box): boolean {
  const apart = (start: number, length: number, other: number) => start + length + GAP / 2 <= other;
  return !(
    apart(a.x, a.width, b.x) ||
    apart(b.x, b.width, a.x) ||
    apart(a.y, a.height, b.y) ||
    apart(b.y, b.height, a.y)
  );
}

/** The viewport that shows `box` whole and readable in a pane. It is `current` itself if that one does. */
export function viewportShowing(box: Box, pane: Size, current: Viewport): Viewport {
  const left = box.x * current.zoom + current.x;
  const top = box.y * current.zoom + current.y;
  const inside =
    left >= MARGIN &&
    top >= MARGIN &&
    left + box.width * current.zoom <= pane.width - MARGIN &&
    top + box.height * current.zoom <= pane.height - MARGIN;
  const readable = current.zoom >= READABLE_ZOOM;
  if (inside && readable) return current;

  const fitting = Math.min((pane.width - 2 * MARGIN) / box.width, (pane.height - 2 * MARGIN) / box.height);
  const zoom = Math.max(MIN_ZOOM, Math.min(readable ? current.zoom : 1, fitting));
  return {
    x: Math.round(pane.width / 2 - (box.x + box.width / 2) * zoom),
    y: Math.round(pane.height / 2 - (box.y + box.height / 2) * zoom),
    zoom,
  };
}

export function enclosing(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  return {
    x,
    y,
    width: Math.max(...boxes.map((box) => box.x + box.width)) - x,
    height: Math.max(...boxes.map((box) => box.y + box.height)) - y,
  };
}
