import { expect, test } from "vitest";
import { textChange } from "./textChange";

test.each([
  ["src/\n", "*\nsrc/\n", { from: 0, to: 0, insert: "*\n" }],
  ["a mian b", "a main b", { from: 3, to: 5, insert: "ai" }],
  ["aaa", "aa", { from: 2, to: 3, insert: "" }],
  ["sent", "", { from: 0, to: 4, insert: "" }],
])("%j becomes %j by the smallest change", (before, after, change) => {
  expect(textChange(before, after)).toEqual(change);
});
