import { expect, test } from "vitest";
import type { Course } from "../api/generated";
import { whyNone } from "./whyNone";

const course = (fields: object) =>
  ({ repos: [{ read: true }], syncing: false, gaps: [], deadlines: [], exams: [], ...fields }) as unknown as Course;

test.each([
  ["being read", { repos: [{ read: false }], syncing: true }, /^Reading/],
  ["not read", { repos: [{ read: false }] }, /has not been read yet/],
  ["in doubt", { gaps: [{}], deadlines: [{}] }, /this week, but something may be due/],
  ["dated in other weeks", { exams: [{}] }, /^No deadline was found for this week\.$/],
  ["not dated at all", {}, /add them by hand/],
])("an empty week says so if one of the courses is %s", (_, fields, words) => {
  expect(whyNone([course({}), course(fields)], "week")).toMatch(words);
});
