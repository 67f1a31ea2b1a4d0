import { expect, test } from "vitest";
import type { Viewport } from "../api/generated";
import { CHAT_SIZE, freeSpot, spotAmong, PAIR_SIZE, REPO_SIZE, viewportShowing, type Box } from "./geometry";

const pane = { width: 800, height: 600 };
const showing = (box: Box, current: Viewport) => viewportShowing(box, box, pane, current);

test("a free spot is taken as it is", () => {
  expect(freeSpot({ x: 500, y: 0 }, CHAT_SIZE, [{ x: 0, y: 0, ...REPO_SIZE }], "right")).toEqual({ x: 500, y: 0 });
});

test("a chat that wants a repository's spot goes to its right, level with it", () => {
  expect(freeSpot({ x: 20, y: 0 }, CHAT_SIZE, [{ x: 0, y: -40, ...REPO_SIZE, height: 600 }], "right")).toEqual({
    x: 400,
    y: -40,
  });
});

test("nodes that all want the same spot never overlap", () => {
  const placed: Box[] = [];
  for (let count = 0; count < 60; count++) {
    const size = [REPO_SIZE, CHAT_SIZE, PAIR_SIZE][count % 3];
    const box = { ...freeSpot({ x: 10, y: 20 }, size, placed, count % 2 ? "left" : "right"), ...size };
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
  expect(showing({ x: 0, y: 0, ...REPO_SIZE }, current)).toBe(current);
});

test("what is out of view is centred, and shrunk only if it must be", () => {
  const current = { x: 0, y: 0, zoom: 1 };
  expect(showing({ x: 1000, y: 0, width: 200, height: 100 }, current)).toEqual({
    x: -700,
    y: 250,
    zoom: 1,
  });
  expect(showing({ x: 0, y: 0, width: 1504, height: 100 }, current)).toEqual({
    x: 24,
    y: 275,
    zoom: 0.5,
  });
});

test("a view too far out to read zooms in", () => {
  expect(showing({ x: 0, y: 0, ...REPO_SIZE }, { x: 100, y: 100, zoom: 0.2 }).zoom).toBe(1);
});

test("the other nodes come into view too, unless that makes them too small to read", () => {
  const box = { x: 1000, y: 0, width: 200, height: 100 };
  const current = { x: 0, y: 0, zoom: 1 };
  expect(viewportShowing(box, { ...box, x: 600, width: 600 }, pane, current).x).toBe(-500);
  expect(viewportShowing(box, { ...box, x: -2000, width: 3200 }, pane, current).x).toBe(-700);
});

test("a new node lines up with one of its kind that is near, and with none that is far", () => {
  const peers = [0, 400].map((x) => ({ x, y: 0, ...REPO_SIZE }));
  const spot = (x: number) => spotAmong(peers, { x, y: 7 }, REPO_SIZE, peers, "left");
  expect(spot(250)).toEqual({ x: 400, y: REPO_SIZE.height + 32 });
  expect(spot(900)).toEqual({ x: 900, y: 7 });
});
