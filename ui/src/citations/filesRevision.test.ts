import { expect, test } from "vitest";
import { filesRevision } from "./filesRevision";

const clone = { id: "a", local: false, commit: "c1", pulled_at: "noon" };
const folder = { ...clone, local: true };

test("a clone is compared again only at a new commit", () => {
  expect(filesRevision([{ ...clone, pulled_at: "later" }], 1)).toBe(filesRevision([clone], 0));
  expect(filesRevision([{ ...clone, commit: "c2" }], 0)).not.toBe(filesRevision([clone], 0));
});

test("a folder is compared again after a pull and on a return to the window", () => {
  expect(filesRevision([{ ...folder, pulled_at: "later" }], 0)).not.toBe(filesRevision([folder], 0));
  expect(filesRevision([folder], 1)).not.toBe(filesRevision([folder], 0));
});
