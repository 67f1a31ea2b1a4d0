import type { Course, CourseGap } from "../../api/generated";
import { counted } from "../../format/quantities";

const MOST_NAMED = 3;

function subject({ kind, title, path }: CourseGap): string {
  if (kind === "no-first-week") return "those given by week";
  if (kind === "feed") return "a calendar is out of date";
  return title ?? path ?? "the schedule";
}

/** One line on what is in doubt: the first few things of one course, or how many there are in each of several. */
export function gapSummary(courses: Course[], namesCourse: boolean): string {
  const [course, ...others] = courses;
  if (!course || others.length > 0)
    return courses.map(({ code, gaps }) => `${counted(gaps.length, "gap")} in ${code}`).join(", ");
  const subjects = [...new Set(course.gaps.map(subject))];
  const more = subjects.length - MOST_NAMED;
  const named = subjects.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
  return namesCourse ? `${named} (${course.code})` : named;
}
