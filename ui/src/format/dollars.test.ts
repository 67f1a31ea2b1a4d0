import { expect, test } from "vitest";
import { dollars } from "./dollars";

test("a cost never rounds to nothing", () => {
  expect([0, 0.00002, 0.00123, 0.1, 1.239].map(dollars)).toEqual([
    "free",
    "under $0.0001",
    "$0.0012",
    "$0.10",
    "$1.24",
  ]);
});
