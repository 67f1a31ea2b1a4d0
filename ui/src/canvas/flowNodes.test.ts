import { expect, test } from "vitest";
import type { Chat } from "../api/generated";
import { reconcile } from "./flowNodes";

const canvas = (x: number) => ({
  repos: {},
  notes: {},
  chats: { a: { node: { id: "a", x, y: 0 }, title: "Lab 4" } as Chat },
});

test("a node that was dropped does not jump back before the core confirms the move", () => {
  const stored = canvas(0);
  const dropped = [{ ...reconcile([], stored)[0], position: { x: 90, y: 0 } }];
  expect(reconcile(dropped, stored)).toBe(dropped);
});

test("a move in the core moves the node and keeps it selected", () => {
  const selected = [{ ...reconcile([], canvas(0))[0], selected: true }];
  expect(reconcile(selected, canvas(50))).toMatchObject([{ position: { x: 50 }, selected: true }]);
});

test("a node is not pulled out from under the pointer", () => {
  const dragging = [{ ...reconcile([], canvas(0))[0], position: { x: 90, y: 0 }, dragging: true }];
  expect(reconcile(dragging, canvas(50))).toBe(dragging);
});
