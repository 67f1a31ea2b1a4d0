import {
  Ellipsis,
  EqualApproximately,
  Eye,
  EyeOff,
  Sparkles,
  GraduationCap,
  MessageSquare,
  Pencil,
  Trash2,
  Undo2,
} from "lucide-react";
import { call } from "../api/core";
import type { Deadline } from "../api/generated";
import { IconButton } from "../controls/Button";
import { Menu, MenuItem } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { day, dayAndTime, localTime, zoneName } from "../format/clock";
import { openDialog } from "../state/courses";
import { askAbout, correctDeadline, deleteDeadline, dismissDeadline } from "./actions";
import type { Entry } from "./agenda";
import { CourseTag } from "./CourseTag";
import { DeadlineTick, TimeLeft } from "./DeadlineMarks";
import { SourceLink } from "./SourceLink";
import { Caution, Tag } from "./parts";
import { WorkTag } from "./WorkTag";

export function DeadlineRow({ course, deadline, now, namesCourse }: Entry & { now: number; namesCourse: boolean }) {
  const { title, kind, date, time, zone, guessed_zone, sources, disputed, done, added } = deadline;
  const corrected = deadline.corrected && !added;
  const assignment = course.progress.find(({ id }) => id === deadline.assignment);
  const local = localTime(deadline, now);
  const withDates = disputed || corrected;
  const inOneRepo = new Set(sources.filter(({ calendar }) => !calendar).map(({ repo }) => repo)).size <= 1;
  const isEarliest = sources.every((source) => source.date >= date);

  return (
    <li className="deadline" aria-label={title} data-done={done}>
      <DeadlineTick course={course} deadline={deadline} />
      <p className="deadline-when">
        <time dateTime={deadline.due}>{day(date, now)}</time>
        <span className="caption">
          {time ?? "no time given"}
          {(local ?? zone) !== null && ` ${zoneName(zone ?? course.time_zone)}`}
        </span>
        {local && <span className="caption">{`${guessed_zone ? "probably " : ""}${local} your time`}</span>}
      </p>
      <div className="deadline-what">
        <p className="course-tags">
          <strong>{title}</strong>
          {namesCourse && <CourseTag course={course} />}
          {kind === "exam" && (
            <Tag tone="accent" icon={GraduationCap}>
              Exam
            </Tag>
          )}
          {assignment && <WorkTag assignment={assignment} />}
          <Guess deadline={deadline} />
        </p>
        {(added || corrected) && (
          <p className="deadline-note">
            {deadline.proposed_by === null ? <Pencil /> : <Sparkles />}
            {origin(deadline)}
          </p>
        )}
        {deadline.own_date_was && (
          <Caution>{`The course now gives this date. Yours was ${deadline.own_date_was}.`}</Caution>
        )}
        {guessed_zone && <Caution>{`The time zone is unsure. It is taken as ${zoneName(guessed_zone)} time.`}</Caution>}
        {deadline.moved_since && <Caution>The course has changed this since your correction:</Caution>}
        {disputed && !corrected && (
          <Caution>{`The sources disagree.${isEarliest ? " The earliest is shown." : ""}`}</Caution>
        )}
        {sources.length > 0 && (
          <ul className="deadline-sources" aria-label="Sources" data-dated={withDates}>
            {sources.map((source, index) => (
              <li key={index}>
                {withDates && (
                  <span>{`${dayAndTime(source, now)}${source.zone ? ` ${zoneName(source.zone)}` : ""}`}</span>
                )}
                <SourceLink
                  course={course.id}
                  place={source}
                  line={source.line}
                  location={source.location}
                  quote={source.quote}
                  namesRepo={!inOneRepo}
                />
              </li>
            ))}
          </ul>
        )}
      </div>
      <TimeLeft deadline={deadline} now={now} />
      <DeadlineMenu course={course} deadline={deadline} />
    </li>
  );
}

function origin({ added, proposed_by, sources }: Deadline): string {
  if (proposed_by !== null) return `Proposed by ${proposed_by}, and confirmed by you`;
  if (added) return "Added by you";
  return sources.length > 0 ? "Corrected by you. The course says:" : "Corrected by you";
}

/** Marks a date that the course does not write out in full. */
function Guess({ deadline: { derived, inferred } }: { deadline: Deadline }) {
  if (derived) {
    return (
      <Tag
        icon={EqualApproximately}
        title="The course does not write this date. It is worked out, as from a week’s number or a rule."
      >
        Derived
      </Tag>
    );
  }
  return (
    inferred && (
      <span className="caption" title="The year, or the order of day and month, is worked out and not written.">
        date inferred
      </span>
    )
  );
}

function DeadlineMenu({ course: { id: course, progress }, deadline }: Entry) {
  const own = deadline.added || deadline.sources.length === 0;
  const about = progress.find(({ id }) => id === deadline.assignment)?.document;
  const mention = [about, ...deadline.sources].find((place) => place?.mention)?.mention;
  const bringBack = () =>
    call("edit_deadline", { course, deadline: deadline.id, change: { kind: "dismiss", value: false } });

  return (
    <Menu trigger={<IconButton small icon={Ellipsis} label={`Actions for ${deadline.title}`} />}>
      {mention && (
        <MenuItem icon={MessageSquare} onSelect={() => orToast(askAbout(course, mention))}>
          Ask about this
        </MenuItem>
      )}
      <MenuItem icon={Pencil} onSelect={() => openDialog({ kind: "deadline", course, deadline })}>
        {own ? "Edit…" : "Correct…"}
      </MenuItem>
      {(deadline.corrected || deadline.retitled) && !own && (
        <MenuItem icon={Undo2} onSelect={() => orToast(correctDeadline(course, deadline, null))}>
          {deadline.corrected ? "Use the course’s date" : "Use the course’s title"}
        </MenuItem>
      )}
      {deadline.dismissed ? (
        <MenuItem icon={Eye} onSelect={() => orToast(bringBack())}>
          Bring back
        </MenuItem>
      ) : own ? (
        <MenuItem icon={Trash2} onSelect={() => orToast(deleteDeadline(course, deadline))}>
          Delete
        </MenuItem>
      ) : (
        <MenuItem icon={EyeOff} onSelect={() => orToast(dismissDeadline(course, deadline))}>
          Dismiss
        </MenuItem>
      )}
    </Menu>
  );
}
