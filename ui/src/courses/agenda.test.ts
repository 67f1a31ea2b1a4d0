import { expect, test } from "vitest";
import type { Course } from "../api/generated";
import { agenda } from "./agenda";

const NOW = Date.parse("2025-02-19T12:00:00Z");

function course(deadlines: Record<string, string>, exams: Record<string, string> = {}): Course {
  const dated = (all: Record<string, string>) =>
    Object.entries(all).map(([title, due]) => ({
      title,
      due,
      date: due.slice(0, 10),
      time: due.slice(11, 16),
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
