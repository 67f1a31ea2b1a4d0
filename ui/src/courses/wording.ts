import type { CourseColor, CourseRole, DocumentType, InBackground } from "../api/generated";
import { counted } from "../format/quantities";

export const ROLES: Record<CourseRole, { name: string; about: string }> = {
  "course-info": { name: "Course info", about: "The staff’s pages: syllabus, schedule, lecture notes." },
  assignments: { name: "Assignments", about: "The staff’s assignments and starter code." },
  "student-work": { name: "My work", about: "Where you commit. It shows how far you have come." },
  "group-work": { name: "Group work", about: "Where your group commits." },
};

export const ALL_ROLES = Object.keys(ROLES) as CourseRole[];

export function takesLabel(role: CourseRole): boolean {
  return role === "student-work" || role === "group-work";
}

export const DOCUMENT_TYPES: Record<DocumentType, string> = {
  assignment: "Assignments",
  "project-spec": "Projects",
  "exam-info": "Exams",
  syllabus: "Syllabus",
  "lecture-notes": "Lecture notes",
  "general-info": "General information",
  other: "Other",
};

export const COLORS: CourseColor[] = ["blue", "teal", "green", "yellow", "orange", "red", "pink", "purple"];

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `Team size` for `team_size`. */
export function fieldName(key: string): string {
  return capitalised(key).replaceAll("_", " ");
}

/** `9 deadlines and 1 exam`, without a kind that there is none of. */
export function deadlinesAndExams({ deadlines, exams }: { deadlines: number; exams: number }): string {
  const counts = [deadlines > 0 && counted(deadlines, "deadline"), exams > 0 && counted(exams, "exam")];
  return counts.filter(Boolean).join(" and ") || "no deadline or exam";
}

export function aboutBackground({ has_tray }: InBackground): string {
  const effect = has_tray
    ? "With this on, closing the window leaves it in the tray."
    : "This desktop has no tray, so closing the window still quits it.";
  return `Reminders arrive only while Lectern is running. ${effect}`;
}
