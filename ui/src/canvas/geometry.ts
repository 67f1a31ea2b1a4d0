import type { Point, Viewport } from "../api/generated";

export interface Size {
  width: number;
  height: number;
}
export type Box = Point & Size;
export type Side = "left" | "right";

/** The room that each kind of node needs. A repository node grows as it is pulled, and more with an error. */
export const REPO_SIZE: Size = { width: 296, height: 432 };
export const CHAT_SIZE: Size = { width: 256, height: 152 };
export const NOTE_SIZE: Size = { width: 256, height: 160 };
/** A repository with the chat that `start` puts 400 px to its right. */
export const PAIR_SIZE: Size = { width: 400 + CHAT_SIZE.width, height: REPO_SIZE.height };

export const GRID = 16;
export const MIN_ZOOM = 0.05;
/** Below this zoom a node's details are too small to read, and are not drawn. */
export const FAR_ZOOM = 0.35;
const READABLE_ZOOM = 0.75;
const GAP = 32;
const EDGE_LENGTH = 104;
/** The toolbars lie along the top and the bottom. */
const MARGIN = { x: 24, y: 64 };
/** The margin in the form that React Flow's `fitView` takes. */
export const FIT = { maxZoom: 1, padding: { x: "24px", y: "72px" } } as const;

export function onGrid({ x, y }: Point): Point {
  return { x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID };
}

/**
 * The top left corner nearest to `wanted` at which a box of `size` is clear of all `taken` boxes. It moves down or to
 * one `side`, so that repositories gather to the left of chats and edges run left to right.
 */
export function freeSpot(wanted: Point, size: Size, taken: Box[], side: Side): Point {
  // One of these is always free: the one below the lowest box.
  const beside = (box: Box): Point[] => [
    { x: wanted.x, y: box.y + box.height + GAP },
    { x: side === "left" ? box.x - size.width - EDGE_LENGTH : box.x + box.width + EDGE_LENGTH, y: box.y },
  ];
  // A step sideways counts for half, as a window is wider than it is tall.
  const distance = ({ x, y }: Point) => Math.hypot((x - wanted.x) / 2, y - wanted.y);
  const isFree = (spot: Point) => !taken.some((box) => overlaps({ ...spot, ...size }, box));
  return [wanted, ...taken.flatMap(beside)].sort((a, b) => distance(a) - distance(b)).find(isFree) ?? wanted;
}

/**
 * Like `freeSpot`, but in the column of the nearest of `peers`, if one is close. Side by side, one peer's edges would
 * pass behind the other.
 */
export function spotAmong(peers: Box[], wanted: Point, size: Size, taken: Box[], side: Side): Point {
  const distance = (box: Box) => Math.abs(box.x - wanted.x);
  const [nearest] = peers.filter((box) => distance(box) < box.width + GAP).sort((a, b) => distance(a) - distance(b));
  if (!nearest) return freeSpot(wanted, size, taken, side);
  const below = taken.map((box) => box.y + box.height + GAP).filter((y) => y > wanted.y);
  const spots = [wanted.y, ...below.sort((a, b) => a - b)].map((y) => ({ x: nearest.x, y }));
  return spots.find((spot) => !taken.some((box) => overlaps({ ...spot, ...size }, box))) ?? wanted;
}

function overlaps(a: Box, b: Box): boolean {
  const apart = (start: number, length: number, other: number) => start + length + GAP / 2 <= other;
  return !(
    apart(a.x, a.width, b.x) ||
    apart(b.x, b.width, a.x) ||
    apart(a.y, a.height, b.y) ||
    apart(b.y, b.height, a.y)
  );
}

/**
 * The viewport that shows `box` whole and readable in a pane, with `everything` around it if there is room. It is
 * `current` itself if that one shows the box already.
 */
export function viewportShowing(box: Box, everything: Box, pane: Size, current: Viewport): Viewport {
  const left = box.x * current.zoom + current.x;
  const top = box.y * current.zoom + current.y;
  const inside =
    left >= MARGIN.x &&
    top >= MARGIN.y &&
    left + box.width * current.zoom <= pane.width - MARGIN.x &&
    top + box.height * current.zoom <= pane.height - MARGIN.y;
  const readable = current.zoom >= READABLE_ZOOM;
  if (inside && readable) return current;

  const shown = zoomToFit(everything, pane) >= READABLE_ZOOM ? everything : box;
  return viewportFitting(shown, pane, readable ? current.zoom : 1);
}

/** The viewport that has `box` whole in the middle of a pane. */
export function viewportFitting(box: Box, pane: Size, largestZoom = 1): Viewport {
  const zoom = Math.max(MIN_ZOOM, Math.min(largestZoom, zoomToFit(box, pane)));
  return {
    x: Math.round(pane.width / 2 - (box.x + box.width / 2) * zoom),
    y: Math.round(pane.height / 2 - (box.y + box.height / 2) * zoom),
    zoom,
  };
}

function zoomToFit({ width, height }: Size, pane: Size): number {
  return Math.min((pane.width - 2 * MARGIN.x) / width, (pane.height - 2 * MARGIN.y) / height);
}

/** Whether any of the box shows. */
export function isInView(box: Box, pane: Size, { x, y, zoom }: Viewport): boolean {
  return overlaps(box, { x: -x / zoom, y: -y / zoom, width: pane.width / zoom, height: pane.height / zoom });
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
