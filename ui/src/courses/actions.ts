import { call } from "../api/core";
import type { Course, CourseEdit, CourseId, DateKind, Deadline, DeadlineEdit, Nudge } from "../api/generated";
import { chooseSyllabus } from "../api/system";
import { CHAT_SIZE } from "../canvas/geometry";
import { spotFor } from "../canvas/mounted";
import { offerUndo, orToast } from "../controls/toasts";
import { openWithText } from "../state/chats";
import { closeDialog, openDialog, showSource, type Destination } from "../state/courses";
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

export function addDate(course: CourseId, kind: DateKind, date: DeadlineEdit): Promise<string> {
  return call("add_date", { course, kind, date });
}

export function removeOwnDate(course: CourseId, deadline: string): Promise<null> {
  return call("edit_deadline", { course, deadline, change: { kind: "reset" } });
}

/** Deletes a deadline or an exam that the student added. */
export async function deleteDeadline(course: CourseId, { id, kind, title, date, time, done }: Deadline) {
  await removeOwnDate(course, id);
  offerUndo(`Deleted “${title}”`, async () => {
    const deadline = await addDate(course, kind, { title, date, time });
    if (done) await call("tick_deadline", { course, deadline, done });
  });
}

/** Asks for a syllabus on this computer, and then what to make of it. */
export async function pickSyllabus(into?: Destination) {
  const path = await chooseSyllabus();
  if (path !== null) openDialog({ kind: "files", paths: [path], into });
}

export function markRead(nudges: Nudge[]) {
  const unread = nudges.filter(({ read }) => !read).map(({ id }) => id);
  if (unread.length > 0) orToast(call("mark_nudges_read", { nudges: unread }));
}

/** Begins a message in a chat of that course: the open one if nothing has been asked there, or a new one. */
export async function askAbout(course: CourseId, subject: string) {
  showSource(null);
  closeDialog();
  const open = useNavigation.getState().chat;
  const chat = await call("course_chat", { course, open, at: spotFor(CHAT_SIZE, "right", "chat") });
  if (chat !== open) openAndRevealChat(chat);
  openWithText(chat, `${subject} `);
}
