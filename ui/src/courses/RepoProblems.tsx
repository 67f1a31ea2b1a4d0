import { RotateCw } from "lucide-react";
import { call } from "../api/core";
import type { Course, CourseRepo } from "../api/generated";
import { Button } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { orToast } from "../controls/toasts";
import { PullProgress } from "../repo/PullProgress";
import { remedy } from "../repo/remedy";
import { failureTitle } from "../repo/wording";
import { showCourse, useCoursesView } from "../state/courses";
import { useWorkspace } from "../state/workspace";

/** The problems of the courses' repositories, which may leave the page incomplete or out of date. */
export function RepoProblems({ courses }: { courses: Course[] }) {
  return courses.flatMap((course) =>
    course.repos.map((member) => <RepoProblem key={course.id + member.repo} course={course} member={member} />),
  );
}

export function RepoProblem({ course, member }: { course: Course; member: CourseRepo }) {
  const repo = useWorkspace((state) => state.repos[member.repo]);
  const vault = useWorkspace((state) => state.settings.vault);
  const inSettings = useCoursesView((state) => state.course === course.id && state.page === "settings");
  if (!repo) return null;

  const error = repo.error ?? member.error;
  if (repo.state === "pulling") {
    // A routine sync shows no progress, which would shift the deadlines on the page.
    return member.read && !error ? null : (
      <div className="course-pulling">
        <strong className="truncate">{member.alias}</strong>
        <PullProgress progress={repo.progress} />
        <Button small onClick={() => orToast(call("cancel_pull", { repo: repo.id }))}>
          Cancel
        </Button>
      </div>
    );
  }
  if (!error) return null;

  const nextStep = remedy({ ...repo, error }, vault);
  return (
    <ErrorCallout
      title={`${course.code} · ${member.alias}: ${failureTitle(error.code)}`}
      error={error}
      actions={
        <>
          {nextStep && (
            <Button small variant="primary" icon={nextStep.icon} onClick={nextStep.run}>
              <span className="truncate">{nextStep.label}</span>
            </Button>
          )}
          <Button small icon={RotateCw} onClick={() => orToast(call("pull", { repo: repo.id }))}>
            Retry
          </Button>
          {!inSettings && (
            <Button small onClick={() => showCourse(course.id, "settings")}>
              Change the address
            </Button>
          )}
        </>
      }
    >
      {member.read && <p className="soft">What was read from it before is still shown, and may be out of date.</p>}
    </ErrorCallout>
  );
}
