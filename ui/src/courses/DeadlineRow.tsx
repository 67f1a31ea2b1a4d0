import {
  Ellipsis,
  Eye,
  EyeOff,
  FileText,
  GraduationCap,
  MessageSquare,
  Pencil,
  Trash2,
  TriangleAlert,
  Undo2,
} from "lucide-react";
import { call } from "../api/core";
import type { CourseId, DeadlineSource } from "../api/generated";
import { IconButton } from "../controls/Button";
import { Menu, MenuItem } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { day, dayAndTime, daysUntil, hasPassed, localTime, timeLeft, zoneName } from "../format/clock";
import { pathOf } from "../format/paths";
import { openDialog, showSource } from "../state/courses";
import { askAbout, correctDeadline, deleteDeadline, dismissDeadline } from "./actions";
import type { Entry } from "./agenda";
import { Tag } from "./parts";
import { WorkTag } from "./WorkTag";

export function DeadlineRow({ course, deadline, now, namesCourse }: Entry & { now: number; namesCourse: boolean }) {
  const {
    title,
    kind,
    date,
    time,
    zone,
    guessed_zone,
    sources,
    corrected,
    moved_since,
    disputed,
    inferred,
    dismissed,
  } = deadline;
  const assignment = course.progress.find(({ id }) => id === deadline.assignment);
  const ahead = !dismissed && !hasPassed(deadline, now);
  const pressing = ahead && daysUntil(deadline, now) <= 1 && assignment?.state !== "done";
  const local = localTime(deadline, now);
  const withDates = disputed || corrected;
  const inOneRepo = sources.every(({ repo }) => repo === sources[0]?.repo);
  const isEarliest = sources.every((source) => source.date >= date);

  return (
    <li className="deadline" aria-label={title}>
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
          {namesCourse && <Tag title={course.name ?? course.code}>{course.code}</Tag>}
          {kind === "exam" && (
            <Tag tone="accent" icon={GraduationCap}>
              Exam
            </Tag>
          )}
          {assignment && <WorkTag assignment={assignment} />}
          {inferred && !corrected && (
            <span className="caption" title="The year, or the order of day and month, is worked out and not written.">
              date inferred
            </span>
          )}
        </p>
        {corrected && (
          <p className="deadline-note">
            <Pencil />
            {sources.length === 0 ? "Added by you" : "Corrected by you. The course says:"}
          </p>
        )}
        {guessed_zone && <Caution>{`The time zone is unsure. It is taken as ${zoneName(guessed_zone)} time.`}</Caution>}
        {moved_since && <Caution>The course has changed this since your correction:</Caution>}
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
                <SourceLink course={course.id} source={source} name={inOneRepo ? source.path : pathOf(source)} />
              </li>
            ))}
          </ul>
        )}
      </div>
      {ahead && (
        <span className="deadline-left" data-pressing={pressing}>
          {timeLeft(deadline, now)}
        </span>
      )}
      <DeadlineMenu course={course} deadline={deadline} />
    </li>
  );
}

function Caution({ children }: { children: string }) {
  return (
    <p className="deadline-note" data-tone="warning">
      <TriangleAlert />
      {children}
    </p>
  );
}

function SourceLink({ course, source, name }: { course: CourseId; source: DeadlineSource; name: string }) {
  return (
    <button
      type="button"
      className="source-link"
      title={source.quote}
      onClick={() => showSource({ course, place: source, line: source.line })}
    >
      <FileText />
      <span className="truncate">{name}</span>:{source.line}
    </button>
  );
}

function DeadlineMenu({ course: { id: course, progress }, deadline }: Entry) {
  const own = deadline.sources.length === 0;
  const about = progress.find(({ id }) => id === deadline.assignment)?.document ?? deadline.sources[0];
  const bringBack = () =>
    call("edit_deadline", { course, deadline: deadline.id, change: { kind: "dismiss", value: false } });

  return (
    <Menu trigger={<IconButton small icon={Ellipsis} label={`Actions for ${deadline.title}`} />}>
      {about && (
        <MenuItem icon={MessageSquare} onSelect={() => orToast(askAbout(course, about.mention))}>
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
