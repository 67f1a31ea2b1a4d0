import type { CourseRole, DocumentType } from "../api/generated";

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

/** `Team size` for `team_size`. */
export function fieldName(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}
