import { expect, test } from "vitest";
import { bytes, compact, filesAndTokens } from "./quantities";
import { spans } from "./spans";
import { ago, agoChangesAt } from "./time";

test.each([
  [999, "999"],
  [1000, "1k"],
  [6149, "6.1k"],
  [99_960, "100k"],
  [310_400, "310k"],
  [999_499, "999k"],
  [999_500, "1M"],
  [1_240_000, "1.2M"],
])("%i is %s for short", (count, text) => {
  expect(compact(count)).toBe(text);
});

test("sizes change unit before they round to a thousand", () => {
  expect([999, 999_499, 999_500, 2_500_000_000].map(bytes)).toEqual(["999 B", "999 KB", "1 MB", "2.5 GB"]);
});

test("one of a thing is singular", () => {
  expect(filesAndTokens(1, 1)).toBe("1 file · 1 token");
  expect(filesAndTokens(3200, 6100)).toBe("3,200 files · 6.1k tokens");
});

test.each([
  [-5, "just now"],
  [59, "just now"],
  [60, "1 min ago"],
  [3599, "59 min ago"],
  [7200, "2 h ago"],
  [86_400, "1 day ago"],
  [259_200, "3 days ago"],
])("%i seconds back is %s", (seconds, text) => {
  expect(ago(0, seconds * 1000)).toBe(text);
});

test("ranges that touch are one span, so a letter of two UTF-16 units stays whole", () => {
  const marked = spans("a😀b", [
    [1, 2],
    [2, 3],
  ]);
  expect(marked).toEqual([
    { text: "a", marked: false },
    { text: "😀", marked: true },
    { text: "b", marked: false },
  ]);
});

test("a time's wording holds until the moment that is named, and no longer", () => {
  for (const now of [-5000, 0, 59_999, 60_000, 3_599_999, 3_600_000, 86_399_999, 86_400_000, 1e9]) {
    const next = agoChangesAt(0, now);
    expect(ago(0, next - 1)).toBe(ago(0, now));
    expect(ago(0, next)).not.toBe(ago(0, now));
  }
});
