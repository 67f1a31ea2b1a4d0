import { MessageSquare, Undo2 } from "lucide-react";
import { call } from "../api/core";
import type { Assignment, Course } from "../api/generated";
import { IconButton } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { useNow } from "../controls/useNow";
import { day, hasPassed } from "../format/clock";
import { LabReadiness } from "../learner/Readiness";
import { showSource } from "../state/courses";
import { askAbout } from "./actions";
import { Tick } from "./Tick";
import { WorkTag } from "./WorkTag";

export function Assignments({ course }: { course: Course }) {
  const now = useNow();
  return (
    <ul className="course-list" aria-label="Assignments">
      {course.progress.map((assignment) => (
        <AssignmentRow key={assignment.id} course={course} assignment={assignment} now={now} />
      ))}
    </ul>
  );
}

function AssignmentRow({ course, assignment, now }: { course: Course; assignment: Assignment; now: number }) {
  const { id, title, state, estimated, ticked, due, document, files } = assignment;
  const tick = (done: boolean | null) => orToast(call("tick_assignment", { course: course.id, assignment: id, done }));
  // The deadline has the date in the course's time zone, which is the one that the timeline shows.
  const deadline = course.deadlines.find((each) => each.assignment === id && each.due === due);

  return (
    <li className="assignment" aria-label={title}>
      <Tick
        label={`${title} is done`}
        checked={state === "done"}
        estimated={estimated}
        // Without a work repository, unticking only removes the tick: it does not mean "not started".
        onChange={(done) => tick(done || (course.activity ? false : null))}
      />
      <div className="assignment-text">
        <p className="course-tags">
          {document ? (
            <button
              type="button"
              className="course-opener"
              onClick={() => showSource({ course: course.id, place: document })}
            >
              {title}
            </button>
          ) : (
            <strong>{title}</strong>
          )}
          <WorkTag assignment={assignment} />
        </p>
        {deadline && (
          <p className="caption">
            {hasPassed(deadline, now) ? "Was due" : "Due"} {day(deadline.date, now)}
          </p>
        )}
        {state === "in-progress" && files.length > 0 && (
          <p className="caption truncate" title={files.join("\n")}>
            {files.join(", ")}
          </p>
        )}
        <LabReadiness course={course.id} assignment={id} />
      </div>
      {ticked !== null && course.activity && (
        <IconButton small icon={Undo2} label={`Judge ${title} by my commits again`} onClick={() => tick(null)} />
      )}
      {document?.mention && (
        <IconButton
          small
          icon={MessageSquare}
          label={`Ask about ${title}`}
          onClick={() => orToast(askAbout(course.id, document.mention))}
        />
      )}
    </li>
  );
}
