import { create } from "zustand";
import { persist } from "zustand/middleware";
import type {
  Course,
  CourseGap,
  DateKind,
  CourseId,
  CourseOffer,
  CoursePlace,
  Deadline,
  Nudge,
  RepoId,
} from "../api/generated";
import { showView } from "./navigation";
import { useWorkspace } from "./workspace";

export type Page = "overview" | "documents" | "settings";

export interface Source {
  course: CourseId;
  place: Pick<CoursePlace, "repo" | "alias" | "path"> & Partial<CoursePlace>;
  line?: number | null;
  /** Where that line is in the file itself, such as `page 3`. */
  location?: string | null;
}

/** With neither `deadline` nor `gap` it is a new one. */
export interface DateToEdit {
  /** Without it, the student is asked which course. */
  course?: CourseId;
  deadline?: Deadline;
  gap?: CourseGap;
  /** What a new one starts as. */
  preset?: { kind?: DateKind; date?: string };
}

/** The course that a file is for, and the copy there that it takes the place of. */
export interface Destination {
  code: string;
  replaces?: RepoId;
}

export type OpenDialog =
  | { kind: "add" }
  | { kind: "add-repo"; code: string }
  | { kind: "track"; repo: RepoId; offer: CourseOffer }
  /** Syllabi and calendars that were dropped or picked, to be asked about one by one. */
  | { kind: "files"; paths: string[]; into?: Destination }
  /** Without `code` it asks which courses to make. */
  | { kind: "feed"; code?: string }
  | { kind: "change"; nudge: Nudge }
  | ({ kind: "deadline" } & DateToEdit)
  | { kind: "first-week"; course: CourseId }
  | { kind: "read-gaps"; course: CourseId }
  /** Without `course` it is about all courses. */
  | { kind: "export"; course?: CourseId }
  | { kind: "preferences" };

interface CoursesViewState {
  /** The selected course. If it is null or was removed, all courses are shown. */
  course: CourseId | null;
  page: Page;
  dialog: OpenDialog | null;
  /** The document that is open, above any dialog. */
  source: Source | null;
}

export const useCoursesView = create<CoursesViewState>(() => ({
  course: null,
  page: "overview",
  dialog: null,
  source: null,
}));

export type Layout = "list" | "week" | "month";

export const useDeadlinesLayout = create(persist((): { layout: Layout } => ({ layout: "list" }), { name: "courses" }));

const NONE: Course[] = [];

export function useCourses(): Course[] {
  return useWorkspace((state) => state.courses?.courses ?? NONE);
}

export function useCourse(id: CourseId | undefined): Course | undefined {
  return useCourses().find((course) => course.id === id);
}

export function showCourse(course: CourseId | null, page: Page = "overview") {
  useCoursesView.setState({ course, page });
  showView("courses");
}

export function showSource(source: Source | null) {
  useCoursesView.setState({ source });
}

export function openDialog(dialog: OpenDialog) {
  useCoursesView.setState({ dialog });
}

export function closeDialog() {
  useCoursesView.setState({ dialog: null });
}
