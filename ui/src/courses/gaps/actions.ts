import { call } from "../../api/core";
import type { CourseGap, CourseId, DateKind, DateProposal, DeadlineEdit } from "../../api/generated";
import { offerUndo } from "../../controls/toasts";
import { removeOwnDate } from "../actions";

export function reopenGap(course: CourseId, gap: CourseGap): Promise<null> {
  return call("reopen_gap", { course, gap: gap.id });
}

export async function dismissGap(course: CourseId, gap: CourseGap) {
  await call("dismiss_gap", { course, gap: gap.id });
  offerUndo(gap.title === null ? "Dismissed the gap" : `Dismissed “${gap.title}”`, () => reopenGap(course, gap));
}

export async function dateGap(course: CourseId, gap: CourseGap, kind: DateKind, date: DeadlineEdit) {
  await call("date_gap", { course, gap: gap.id, kind, date });
  offerUndo(`Added “${date.title}”`, () => reopenGap(course, gap));
}

export async function confirmProposal(course: CourseId, { id, title }: DateProposal) {
  const added = await call("confirm_proposal", { course, proposal: id });
  offerUndo(`Added “${title}”`, () => removeOwnDate(course, added));
}
