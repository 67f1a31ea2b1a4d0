import { ChevronDown, Sparkles, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Course } from "../../api/generated";
import { Button } from "../../controls/Button";
import { orToast } from "../../controls/toasts";
import { openDialog } from "../../state/courses";
import { CourseTag } from "../CourseTag";
import { Fold } from "../parts";
import { reopenGap } from "./actions";
import { GapActions, GapRow } from "./GapRow";
import { Proposals } from "./Proposals";
import { gapSummary } from "./summary";
import "./gaps.css";

interface Scope {
  courses: Course[];
  /** The course whose page this is. */
  only?: Course;
}

/**
 * What the courses may have missed. It draws nothing if there is no reason for doubt. It starts as one line, unless
 * there is no date ahead to make room for, or something in it waits for the student.
 */
export function Gaps({ courses, only, nothingAhead }: Scope & { nothingAhead: boolean }) {
  const [chosen, setChosen] = useState<boolean | null>(null);
  const inDoubt = courses.filter(({ gaps, proposals }) => gaps.length + proposals.length > 0);
  if (inDoubt.length === 0) return null;
  const waits = inDoubt.some(
    ({ gaps, proposals }) =>
      proposals.length > 0 || gaps.some(({ kind }) => kind === "no-first-week" || kind === "feed"),
  );
  const open = chosen ?? (nothingAhead || waits);

  return (
    <section className="gaps" aria-label="Gaps">
      <h3>
        <button type="button" aria-expanded={open} onClick={() => setChosen(!open)}>
          <TriangleAlert />
          <strong>Dates may be missing:</strong> <span className="truncate">{gapSummary(inDoubt, !only)}</span>
          <ChevronDown />
        </button>
      </h3>
      {open && (
        // Once the student works here, it stays open when its reason for opening goes.
        <div
          className="gaps-body"
          data-alone={nothingAhead}
          onFocus={() => setChosen(true)}
          onPointerDown={() => setChosen(true)}
        >
          {inDoubt.map((course) => (
            <CourseGaps key={course.id} course={course} namesCourse={!only} />
          ))}
        </div>
      )}
    </section>
  );
}

function CourseGaps({ course, namesCourse }: { course: Course; namesCourse: boolean }) {
  return (
    <div role="group" aria-label={course.code}>
      <header>
        {namesCourse && <CourseTag course={course} />}
        <p className="caption truncate">
          {!namesCourse && "Lectern could not settle these. Check them with the course."}
        </p>
        {course.gaps.some((gap) => gap.has_text) && (
          <Button small icon={Sparkles} onClick={() => openDialog({ kind: "read-gaps", course: course.id })}>
            {course.reading_gaps ? "The model is reading…" : "Read with the model…"}
          </Button>
        )}
      </header>
      <Proposals course={course} />
      <ul className="course-list">
        {course.gaps.map((gap) => (
          <GapRow key={gap.id} course={course} gap={gap}>
            <GapActions course={course} gap={gap} />
          </GapRow>
        ))}
      </ul>
    </div>
  );
}

export function DismissedGaps({ courses, only }: Scope) {
  const all = courses.flatMap((course) => course.dismissed_gaps.map((gap) => ({ course, gap })));
  return (
    <Fold title="Dismissed gaps" count={all.length}>
      <ul className="course-list">
        {all.map(({ course, gap }) => (
          <GapRow key={course.id + gap.id} course={course} gap={gap}>
            {!only && <CourseTag course={course} />}
            <Button small onClick={() => orToast(reopenGap(course.id, gap))}>
              Bring back
            </Button>
          </GapRow>
        ))}
      </ul>
    </Fold>
  );
}
