import { call } from "../api/core";
import type { Course, CourseEdit, CourseId, Deadline, DeadlineEdit, Nudge } from "../api/generated";
import { chooseSavePath } from "../api/system";
import { CHAT_SIZE } from "../canvas/geometry";
import { spotFor } from "../canvas/mounted";
import { offerUndo, orToast, toast } from "../controls/toasts";
import { counted } from "../format/quantities";
import { openWithText } from "../state/chats";
import { closeDialog } from "../state/courses";
import { openAndRevealChat, useNavigation } from "../state/navigation";

export function editCourse(course: CourseId, edit: CourseEdit): Promise<null> {
  return call("edit_course", { course, edits: [edit] });
}

export async function removeCourse({ id: course, code }: Course) {
  await call("remove_course", { course });
  offerUndo(`Removed ${code}`, () => call("restore_course", { course }));
}

export async function untrackRepo({ id: course, code }: Course, { repo, alias, role, label }: Course["repos"][number]) {
  await call("untrack_repo", { course, repo });
  offerUndo(`Took ${alias} out of ${code}`, () => call("track_repo", { repo, membership: { code, role, label } }));
}

export async function dismissDeadline(course: CourseId, { id: deadline, title }: Deadline) {
  await call("edit_deadline", { course, deadline, change: { kind: "dismiss", value: true } });
  offerUndo(`Dismissed “${title}”`, () =>
    call("edit_deadline", { course, deadline, change: { kind: "dismiss", value: false } }),
  );
}

/** `null` goes back to what the documents say. */
export async function correctDeadline(course: CourseId, before: Deadline, correction: DeadlineEdit | null) {
  const { id: deadline, title, date, time, corrected, retitled } = before;
  await call("edit_deadline", { course, deadline, change: { kind: "correct", value: correction } });
  offerUndo(correction ? `Changed “${correction.title}”` : `“${title}” follows the course again`, () =>
    call("edit_deadline", {
      course,
      deadline,
      change: { kind: "correct", value: corrected || retitled ? { title, date, time } : null },
    }),
  );
}

/** Deletes a deadline that the student added. */
export async function deleteDeadline(course: CourseId, { id, title, date, time }: Deadline) {
  await call("edit_deadline", { course, deadline: id, change: { kind: "correct", value: null } });
  offerUndo(`Deleted “${title}”`, () => call("add_deadline", { course, deadline: { title, date, time } }));
}

export function markRead(nudges: Nudge[]) {
  const unread = nudges.filter(({ read }) => !read).map(({ id }) => id);
  if (unread.length > 0) orToast(call("mark_nudges_read", { nudges: unread }));
}

/** Exports one course's dates or, without a course, those of all courses. */
export async function exportCalendar(course: Course | undefined) {
  const path = await chooseSavePath(course?.code ?? "Courses", "iCalendar", "ics");
  if (path === null) return;
  const count = await call("export_calendar", { course: course?.id ?? null, path });
  toast({ tone: "success", title: `Exported ${counted(count, "date")}`, detail: path });
}

/** Begins a message in a chat of that course: the open one if nothing has been asked there, or a new one. */
export async function askAbout(course: CourseId, subject: string) {
  closeDialog();
  const open = useNavigation.getState().chat;
  const chat = await call("course_chat", { course, open, at: spotFor(CHAT_SIZE, "right", "chat") });
  if (chat !== open) openAndRevealChat(chat);
  openWithText(chat, `${subject} `);
}
