import type { ReactNode } from "react";
import type { Course, CourseGap, CourseId } from "../../api/generated";
import { Button } from "../../controls/Button";
import { orToast } from "../../controls/toasts";
import { openDialog, showCourse } from "../../state/courses";
import { FetchAgain } from "../feeds/Feeds";
import { SourceLink } from "../SourceLink";
import { dismissGap } from "./actions";

interface Props {
  course: Course;
  gap: CourseGap;
}

export function GapRow({ course, gap, children }: Props & { children: ReactNode }) {
  return (
    <li className="gap" aria-label={gap.title ?? gap.text}>
      <div>
        <p>{gap.text}</p>
        {gap.hint && <p className="caption">{gap.hint}</p>}
        <GapPlace course={course.id} gap={gap} />
      </div>
      <div className="course-actions">{children}</div>
    </li>
  );
}

export function GapPlace({ course, gap: { place, line, location } }: { course: CourseId; gap: CourseGap }) {
  return place && <SourceLink course={course} place={place} line={line} location={location} />;
}

export function GapActions({ course, gap }: Props) {
  return (
    <>
      <Remedies course={course} gap={gap} />
      <Button small variant="quiet" onClick={() => orToast(dismissGap(course.id, gap))}>
        Dismiss
      </Button>
    </>
  );
}

function Remedies({ course, gap }: Props) {
  if (gap.kind === "no-first-week") {
    return (
      <Button small variant="primary" onClick={() => openDialog({ kind: "first-week", course: course.id })}>
        Set the first week…
      </Button>
    );
  }
  if (gap.kind === "feed") {
    return (
      <>
        <FetchAgain feeds={course.feeds} syncing={course.syncing} />
        <Button small onClick={() => showCourse(course.id, "settings")}>
          See the calendar
        </Button>
      </>
    );
  }
  return (
    <>
      {gap.kind === "elsewhere" && course.feeds.length === 0 && (
        <Button small onClick={() => openDialog({ kind: "feed", code: course.code })}>
          Follow a calendar…
        </Button>
      )}
      <Button small onClick={() => openDialog({ kind: "deadline", course: course.id, gap })}>
        Give a date…
      </Button>
    </>
  );
}
