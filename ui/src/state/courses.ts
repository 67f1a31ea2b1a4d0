import { create } from "zustand";
import type { Course, CourseId, CourseOffer, CoursePlace, Deadline, Nudge, RepoId } from "../api/generated";
import { showView } from "./navigation";
import { useWorkspace } from "./workspace";

export type Page = "overview" | "documents" | "settings";

export interface Source {
  course: CourseId;
  place: Pick<CoursePlace, "repo" | "alias" | "path">;
  line?: number | null;
}

export type OpenDialog =
  | { kind: "add" }
  | { kind: "add-repo"; code: string }
  | { kind: "track"; repo: RepoId; offer: CourseOffer }
  | { kind: "source"; source: Source }
  | { kind: "change"; nudge: Nudge }
  /** Without `deadline` it adds one, and without `course` it asks which course. */
  | { kind: "deadline"; course?: CourseId; deadline?: Deadline }
  | { kind: "preferences" };

interface CoursesViewState {
  /** The selected course. If it is null or was removed, all courses are shown. */
  course: CourseId | null;
  page: Page;
  dialog: OpenDialog | null;
}

export const useCoursesView = create<CoursesViewState>(() => ({ course: null, page: "overview", dialog: null }));

const NONE: Course[] = [];

export function useCourses(): Course[] {
  return useWorkspace((state) => state.courses?.courses ?? NONE);
}

export function showCourse(course: CourseId | null, page: Page = "overview") {
  useCoursesView.setState({ course, page });
  showView("courses");
}

export function showSource(source: Source) {
  openDialog({ kind: "source", source });
}

export function openDialog(dialog: OpenDialog) {
  useCoursesView.setState({ dialog });
}

export function closeDialog() {
  useCoursesView.setState({ dialog: null });
}
