import type { Course } from "../api/generated";

const NONE = {
  ahead: "No upcoming deadline was found",
  week: "No deadline was found for this week",
  month: "No deadline was found for this month",
};

/** Explains an empty list or calendar. Only the course can promise that nothing is due, so this says what was found. */
export function whyNone(courses: Course[], when: keyof typeof NONE): string {
  const unread = courses.filter(({ repos }) => repos.some(({ read }) => !read));
  if (unread.some(({ syncing }) => syncing)) return "Reading the course…";
  if (unread.length > 0) return `${NONE[when]} so far, but a repository has not been read yet.`;
  if (courses.some(({ gaps }) => gaps.length > 0))
    return `${NONE[when]}, but something may be due: see the gaps above.`;
  if (courses.some(({ deadlines, exams }) => deadlines.length + exams.length > 0)) return `${NONE[when]}.`;
  return "No deadline was found. If they are in another repository or in your LMS’s calendar, add that in the course’s settings, or add them by hand.";
}
