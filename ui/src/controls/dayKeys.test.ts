import { expect, test } from "vitest";
import { dayAfterKey } from "./dayKeys";

const MONDAY = 1;

test.each([
  ["ArrowRight", "month", "2025-02-01"],
  ["ArrowUp", "month", "2025-01-24"],
  ["PageDown", "month", "2025-02-28"],
  ["PageDown", "week", "2025-02-07"],
  ["Home", "week", "2025-01-27"],
  ["End", "month", "2025-02-02"],
  ["Enter", "month", undefined],
] as const)("from Friday 31 January, %s in a %s leads to %s", (key, span, then) => {
  expect(dayAfterKey(key, "2025-01-31", span, MONDAY)).toBe(then);
});
