import { afterEach, expect, test, vi } from "vitest";
import type { Course } from "../api/generated";
import { agenda, byDay, inSight, type Entry } from "./agenda";

afterEach(() => void vi.unstubAllEnvs());

const NOW = Date.parse("2025-02-19T12:00:00Z");

function course(deadlines: Record<string, string>, exams: Record<string, string> = {}): Course {
  const dated = (all: Record<string, string>) =>
    Object.entries(all).map(([title, due]) => ({
      title,
      due,
      date: due.slice(0, 10),
      time: title === "all day" ? null : due.slice(11, 16),
      dismissed: title === "dismissed",
    }));
  return { deadlines: dated(deadlines), exams: dated(exams) } as Course;
}

test("courses are merged by the instant, and the past runs backwards", () => {
  const oslo = course(
    { first: "2025-01-10T12:00:00+01:00", second: "2025-02-19T12:30:00+01:00", oslo: "2025-02-20T23:00:00+01:00" },
    { exam: "2025-05-20T09:00:00+02:00" },
  );
  const vancouver = course({ vancouver: "2025-02-20T18:00:00-08:00", dismissed: "2025-02-21T18:00:00-08:00" });

  const titles = Object.entries(agenda([vancouver, oslo], NOW)).map(([part, entries]) => [
    part,
    entries.map(({ deadline }) => deadline.title),
  ]);

  expect(Object.fromEntries(titles)).toEqual({
    week: ["oslo", "vancouver"],
    later: ["exam"],
    past: ["second", "first"],
    dismissed: ["dismissed"],
  });
});

test("a time falls on the student's own day, and a day with no time stays where it is", () => {
  vi.stubEnv("TZ", "Europe/Oslo");
  const tokyo = course({ tokyo: "2025-02-21T07:00:00+09:00", dismissed: "2025-02-21T18:00:00+09:00" });
  const vancouver = course({ "all day": "2025-02-20T23:59:00-08:00", vancouver: "2025-02-20T18:00:00-08:00" });

  const days = [...byDay([vancouver, tokyo])].map(([day, entries]) => [
    day,
    entries.map((each) => each.deadline.title),
  ]);

  expect(Object.fromEntries(days)).toEqual({ "2025-02-20": ["tokyo", "all day"], "2025-02-21": ["vancouver"] });
});

test.each([
  [
    ["done", "lab", "exam"],
    ["done", "lab", "exam"],
  ],
  [
    ["done", "lab", "quiz", "exam"],
    ["lab", "exam"],
  ],
  [
    ["done", "done", "done", "lab"],
    ["done", "lab"],
  ],
])("a day of three lines with %j shows %j", (titles, shown) => {
  const entries = titles.map(
    (title) => ({ deadline: { title, done: title === "done", kind: title === "exam" ? "exam" : "deadline" } }) as Entry,
  );
  expect(inSight(entries, 3).map(({ deadline }) => deadline.title)).toEqual(shown);
});
