import { Plus } from "lucide-react";
import type { Course } from "../api/generated";
import { Button } from "../controls/Button";
import { Callout } from "../controls/Callout";
import { CourseRecall } from "../learner/Readiness";
import { openDialog, showCourse } from "../state/courses";
import { Activity } from "./Activity";
import { Assignments } from "./Assignments";
import { CourseDot } from "./CourseTag";
import { Panel } from "./parts";
import { takesLabel } from "./wording";
import "./progress.css";

/** The progress of all courses, one line each. */
export function AllProgress({ courses }: { courses: Course[] }) {
  return (
    <Panel title="Progress">
      <ul className="course-list">
        {courses.map((course) => (
          <li key={course.id}>
            <button type="button" className="standing" onClick={() => showCourse(course.id)}>
              <span className="truncate">
                <CourseDot color={course.color} /> <strong>{course.code}</strong>{" "}
                <span className="soft">{nameAfterCode(course)}</span>
              </span>
              <Summary course={course} />
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

/** A course's name without its code, with which many names begin. */
function nameAfterCode({ code, name }: Course): string | null {
  return name?.startsWith(`${code} `) ? name.slice(code.length + 1) : name;
}

export function Progress({ course }: { course: Course }) {
  const hasWorkRepo = course.repos.some(({ role }) => takesLabel(role));
  return (
    <>
      <Panel title="Progress">
        <Summary course={course} />
        <CourseRecall course={course} />
        {course.progress.length > 0 && <Assignments course={course} />}
        {!hasWorkRepo && (
          <Callout
            tone="neutral"
            actions={
              <Button small icon={Plus} onClick={() => openDialog({ kind: "add-repo", code: course.code })}>
                Add your work
              </Button>
            }
          >
            Lectern cannot see how far you have come. Add the repository or folder that you work in, or tick off what
            you finish.
          </Callout>
        )}
      </Panel>
      {course.activity && <Activity course={course.id} activity={course.activity} />}
    </>
  );
}

/** The bar only repeats the text, so it is hidden from screen readers. */
function Summary({ course: { summary, progress } }: { course: Course }) {
  return (
    <span className="course-summary">
      {summary}
      {progress.some(({ known }) => known) && (
        <span className="course-steps" aria-hidden>
          {progress.map(({ id, state, estimated }) => (
            <span key={id} data-state={state} data-estimated={estimated} />
          ))}
        </span>
      )}
    </span>
  );
}
