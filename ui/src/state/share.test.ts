import { expect, test } from "vitest";
import { share } from "./share";

test("an equal value is the old one", () => {
  const old = { a: [1, { b: null }] };
  expect(share(old, structuredClone(old))).toBe(old);
});

test("a change keeps the parts beside it", () => {
  const old = { kept: { a: 1 }, changed: { a: 1 } };
  const shared = share(old, { kept: { a: 1 }, changed: { a: 2 } });
  expect(shared).toEqual({ kept: { a: 1 }, changed: { a: 2 } });
  expect(shared.kept).toBe(old.kept);
});

test.each([
  ["a removed key", { a: 1, b: 2 }, { a: 1 }],
  ["a renamed key", { a: 1 }, { b: 1 }],
  ["a shorter list", [1, 2], [1]],
  ["a list for an object", {}, []],
  ["null for an object", { a: 1 }, null],
])("%s is a change", (_, old, next) => {
  expect(share(old, next)).toStrictEqual(next);
});
