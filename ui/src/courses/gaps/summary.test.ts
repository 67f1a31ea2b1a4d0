import { expect, test } from "vitest";
import type { Course, CourseGap } from "../../api/generated";
import { gapSummary } from "./summary";

const course = (code: string, ...gaps: Partial<CourseGap>[]) =>
  ({ code, gaps: gaps.map((gap) => ({ kind: "undated", title: null, path: null, ...gap })) }) as Course;

test("one course names what lacks a date, or else the file, each once", () => {
  const scan = { kind: "unread", path: "info/plan.pdf" } as const;
  expect(gapSummary([course("DS300", { title: "Lab 6" }, scan, scan)], true)).toBe("Lab 6, info/plan.pdf (DS300)");
});

test("a long list ends in a count", () => {
  const labs = [1, 2, 3, 4, 5].map((number) => ({ title: `Lab ${number}` }));
  expect(gapSummary([course("DS300", ...labs)], false)).toBe("Lab 1, Lab 2, Lab 3 and 2 more");
});

test("several courses are counted", () => {
  expect(gapSummary([course("DS300", {}, {}), course("MA101", {})], true)).toBe("2 gaps in DS300, 1 gap in MA101");
});
