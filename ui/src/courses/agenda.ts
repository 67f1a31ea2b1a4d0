import type { Course, Deadline } from "../api/generated";
import { daysUntil, hasPassed } from "../format/clock";

export interface Entry {
  course: Course;
  deadline: Deadline;
}

type Agenda = Record<"week" | "later" | "past" | "dismissed", Entry[]>;

/** The deadlines and exams of several courses in one order: the nearest first, on either side of now. */
export function agenda(courses: Course[], now: number): Agenda {
  const entries = courses
    .flatMap((course) => [...course.deadlines, ...course.exams].map((deadline) => ({ course, deadline })))
    .sort((a, b) => Date.parse(a.deadline.due) - Date.parse(b.deadline.due));

  const parts: Agenda = { week: [], later: [], past: [], dismissed: [] };
  for (const entry of entries) {
    if (entry.deadline.dismissed) parts.dismissed.push(entry);
    else if (hasPassed(entry.deadline, now)) parts.past.unshift(entry);
    else parts[daysUntil(entry.deadline, now) <= 7 ? "week" : "later"].push(entry);
  }
  return parts;
}
