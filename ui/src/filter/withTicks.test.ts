import { expect, test } from "vitest";
import type { TreeRow } from "../api/generated";
import type { Tick } from "./useRules";
import { withTicks } from "./withTicks";

const rows = [
  { path: "a", state: "mixed" },
  { path: "b", state: "in" },
] as TreeRow[];
const states = (answered: string, ticks: Tick[]) => withTicks(rows, answered, ticks).map((row) => row.state);

test("a tick shows before the core has answered, and the last on a row wins", () => {
  expect(states("", [{ path: "b", include: false }])).toEqual(["mixed", "out"]);
  expect(
    states("", [
      { path: "b", include: false, rules: "!/b" },
      { path: "b", include: true },
    ]),
  ).toEqual(["mixed", "in"]);
});

test("once the core has answered for a tick, its word counts", () => {
  expect(
    states("/a/", [
      { path: "a", include: true, rules: "/a/" },
      { path: "b", include: false },
    ]),
  ).toEqual(["mixed", "out"]);
});
