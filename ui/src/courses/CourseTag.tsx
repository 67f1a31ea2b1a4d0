import type { CSSProperties } from "react";
import type { Course, CourseColor } from "../api/generated";

/** A style that makes `--course` this colour, for an element and all within it. */
export function courseColor(color: CourseColor): CSSProperties {
  return { "--course": `var(--course-${color})` } as CSSProperties;
}

/** It belongs beside the course's code: a colour alone tells some students nothing. */
export function CourseDot({ color }: { color: CourseColor }) {
  return <span className="course-dot" style={courseColor(color)} />;
}

export function CourseTag({ course }: { course: Pick<Course, "code"> & Partial<Course> }) {
  return (
    <span className="course-tag" title={course.name ?? course.code}>
      {course.color && <CourseDot color={course.color} />}
      <span className="truncate">{course.code}</span>
    </span>
  );
}
