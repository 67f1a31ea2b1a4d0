import type { Course, Deadline } from "../api/generated";
import { daysUntil, forStudent, hasPassed } from "../format/clock";

export interface Entry {
  course: Course;
  deadline: Deadline;
}

export type Agenda = Record<"week" | "later" | "past" | "dismissed", Entry[]>;

function inOrder(courses: Course[]): Entry[] {
  return courses
    .flatMap((course) => [...course.deadlines, ...course.exams].map((deadline) => ({ course, deadline })))
    .sort((a, b) => Date.parse(a.deadline.due) - Date.parse(b.deadline.due));
}

export function keyOf({ course, deadline }: Entry): string {
  return `${course.id} ${deadline.id}`;
}

/** The deadlines and exams of several courses in one order: the nearest first, on either side of now. */
export function agenda(courses: Course[], now: number): Agenda {
  const parts: Agenda = { week: [], later: [], past: [], dismissed: [] };
  for (const entry of inOrder(courses)) {
    if (entry.deadline.dismissed) parts.dismissed.push(entry);
    else if (hasPassed(entry.deadline, now)) parts.past.unshift(entry);
    else parts[daysUntil(entry.deadline, now) <= 7 ? "week" : "later"].push(entry);
  }
  return parts;
}

/** What falls on each of the student's own days, earliest day first, without what was dismissed. */
export function byDay(courses: Course[]): Map<string, Entry[]> {
  const days = new Map<string, Entry[]>();
  for (const entry of inOrder(courses).filter(({ deadline }) => !deadline.dismissed)) {
    const { date } = forStudent(entry.deadline);
    days.set(date, [...(days.get(date) ?? []), entry]);
  }
  return days;
}

/**
 * The entries that a day with so many lines shows, in their order. If not all fit, one line goes to the count of the
 * others. What is done is the first to be left out, and an exam the last.
 */
export function inSight(entries: Entry[], lines: number): Entry[] {
  if (entries.length <= lines) return entries;
  const rank = ({ deadline: { done, kind } }: Entry) => (done ? 2 : kind === "exam" ? 0 : 1);
  const kept = [...entries].sort((a, b) => rank(a) - rank(b)).slice(0, lines - 1);
  return entries.filter((entry) => kept.includes(entry));
}
