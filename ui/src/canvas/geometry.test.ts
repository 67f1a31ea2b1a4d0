import { expect, test } from "vitest";
import { CHAT_SIZE, freeSpot, PAIR_SIZE, REPO_SIZE, viewportShowing, type Box } from "./geometry";

const pane = { width: 800, height: 600 };

test("a free spot is taken as it is", () => {
  expect(freeSpot({ x: 500, y: 0 }, CHAT_SIZE, [{ x: 0, y: 0, ...REPO_SIZE }])).toEqual({ x: 500, y: 0 });
});

test("nodes that all want the same spot never overlap", () => {
  const placed: Box[] = [];
  for (let count = 0; count < 60; count++) {
    const size = [REPO_SIZE, CHAT_SIZE, PAIR_SIZE][count % 3];
    const box = { ...freeSpot({ x: 10, y: 20 }, size, placed), ...size };
    const overlapping = placed.filter(
      ({ x, y, width, height }) =>
        box.x < x + width && x < box.x + box.width && box.y < y + height && y < box.y + box.height,
    );
    expect(overlapping).toEqual([]);
    placed.push(box);
  }
});

test("the view does not move for what is already in it", () => {
  const current = { x: 100, y: 100, zoom: 1 };
  expect(viewportShowing({ x: 0, y: 0, ...REPO_SIZE }, pane, current)).toBe(current);
});

test("what is out of view is centred, and shrunk only if it must be", () => {
  const current = { x: 0, y: 0, zoom: 1 };
  expect(viewportShowing({ x: 1000, y: 0, width: 200, height: 100 }, pane, current)).toEqual({
    x: -700,
    y: 250,
    zoom: 1,
  });
  expect(viewportShowing({ x: 0, y: 0, width: 1504, height: 100 }, pane, current)).toEqual({
    x: 24,
    y: 275,
    zoom: 0.5,
  });
});

test("a view too far out to read zooms in", () => {
  expect(viewportShowing({ x: 0, y: 0, ...REPO_SIZE }, pane, { x: 100, y: 100, zoom: 0.2 }).zoom).toBe(1);
});
