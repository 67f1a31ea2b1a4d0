import { expect, test } from "vitest";
import type { FeedPreview } from "../../api/generated";
import { choose, optionsOf, type Option } from "./choices";

const counts = (deadlines: number) => ({ deadlines, exams: 0, others: 2 });
const part = (name: string, deadlines: number) => ({
  name,
  code: name.toUpperCase(),
  course: null,
  ...counts(deadlines),
});
const PREVIEW: FeedPreview = {
  name: "Canvas calendar",
  parts: [part("ds", 3), part("ma", 1), part("club", 0)],
  whole: counts(4),
  suggested: null,
};
const chosen = (options: Option[]) => options.filter((each) => each.chosen).map(({ part, code }) => [part, code]);

test("for new courses, those with dates are chosen", () => {
  expect(chosen(optionsOf(PREVIEW, undefined))).toEqual([
    ["ds", "DS"],
    ["ma", "MA"],
  ]);
});

test("for a course that exists, only the suggested part is chosen, and under the course's code", () => {
  expect(chosen(optionsOf({ ...PREVIEW, suggested: "ma" }, "MA101"))).toEqual([["ma", "MA101"]]);
  expect(chosen(optionsOf(PREVIEW, "MA101"))).toEqual([]);
});

test("a calendar that names no course is chosen whole", () => {
  expect(chosen(optionsOf({ ...PREVIEW, parts: [] }, "DS300"))).toEqual([[null, "DS300"]]);
});

test("the whole calendar and its parts exclude each other", () => {
  const whole = choose(optionsOf(PREVIEW, undefined), null, true);
  expect(chosen(whole)).toEqual([[null, ""]]);
  expect(chosen(choose(choose(whole, "ma", true), "club", true))).toEqual([
    ["ma", "MA"],
    ["club", "CLUB"],
  ]);
});
