import { EqualApproximately, GraduationCap, Plus, TriangleAlert } from "lucide-react";
import type { ComponentProps } from "react";
import type { Course } from "../../api/generated";
import { Button } from "../../controls/Button";
import type { Span } from "../../controls/dayKeys";
import { Popover } from "../../controls/Menu";
import { forStudent, hasPassed } from "../../format/clock";
import { fullDay } from "../../format/days";
import { openDialog } from "../../state/courses";
import { inSight, keyOf, type Entry } from "../agenda";
import { courseColor } from "../CourseTag";
import { DeadlineTick, TimeLeft } from "../DeadlineMarks";
import { DeadlineRow } from "../DeadlineRow";
import { deadlinesAndExams } from "../wording";

/** How many entries a day has room for. */
const ROOM = { week: 5, month: 3 };

interface Look {
  span: Span;
  only?: Course;
  now: number;
}

interface Props extends Look {
  date: string;
  button: ComponentProps<"button">;
  entries: Entry[];
  onOpen: () => void;
}

/** A day of the calendar. Its button fills it, and opens the whole of each entry. */
export function Day({ date, button, entries, onOpen, ...look }: Props) {
  const shown = inSight(entries, ROOM[look.span]);
  const exams = entries.filter(({ deadline }) => deadline.kind === "exam").length;
  const trigger = (
    <button
      {...button}
      className="calendar-day"
      aria-label={
        entries.length > 0
          ? `${fullDay(date)}: ${deadlinesAndExams({ deadlines: entries.length - exams, exams })}`
          : fullDay(date)
      }
      title={entries.map(({ course, deadline }) => `${course.code}: ${deadline.title}`).join("\n")}
    >
      <span>{button.children}</span>
    </button>
  );

  return (
    <>
      <Popover
        trigger={trigger}
        label={fullDay(date)}
        className="calendar-open-day"
        side="right"
        align="start"
        onOpenChange={(open) => open && onOpen()}
        // The first control is a tick box, which a second Space would tick unasked.
        onOpenAutoFocus={(event) => {
          event.preventDefault();
          if (event.target instanceof HTMLElement) event.target.focus();
        }}
        // It stays under a dialog that one of its rows opens, to take the focus back.
        onFocusOutside={(event) => event.preventDefault()}
      >
        <OpenDay date={date} entries={entries} {...look} />
      </Popover>
      {entries.length > 0 && (
        <ul className="calendar-entries">
          {shown.map((entry) => (
            <Chip key={keyOf(entry)} {...entry} {...look} tabIndex={button.tabIndex} />
          ))}
          {shown.length < entries.length && <li className="calendar-more">{entries.length - shown.length} more</li>}
        </ul>
      )}
    </>
  );
}

function Chip({ course, deadline, span, only, now, tabIndex }: Entry & Look & { tabIndex?: number }) {
  const { title, kind, done, corrected, derived, disputed, moved_since, guessed_zone } = deadline;
  const unsure = (disputed && !corrected) || moved_since || guessed_zone !== null;
  return (
    <li
      className="calendar-entry"
      style={courseColor(course.color)}
      data-kind={kind}
      data-done={done}
      data-passed={hasPassed(deadline, now)}
    >
      <DeadlineTick course={course} deadline={deadline} tabIndex={tabIndex} />
      {!only && <span className="calendar-code truncate">{course.code}</span>}
      <span className="calendar-title">{title}</span>
      <span className="calendar-marks">
        {unsure && <TriangleAlert className="calendar-unsure" role="img" aria-label="Unsure" />}
        {derived && <EqualApproximately role="img" aria-label="Derived" />}
        {kind === "exam" && <GraduationCap role="img" aria-label="Exam" />}
      </span>
      {span === "week" && (
        <span className="calendar-time">
          {forStudent(deadline).time ?? "no time"}
          {!done && <TimeLeft deadline={deadline} now={now} />}
        </span>
      )}
    </li>
  );
}

function OpenDay({ date, entries, only, now }: Pick<Props, "date" | "entries" | "only" | "now">) {
  return (
    <>
      <header>
        <strong>{fullDay(date)}</strong>
        <Button
          small
          variant="quiet"
          icon={Plus}
          onClick={() => openDialog({ kind: "deadline", course: only?.id, preset: { date } })}
        >
          Add on this day
        </Button>
      </header>
      {entries.length === 0 ? (
        <p className="caption">Nothing was found for this day.</p>
      ) : (
        <ul className="course-list">
          {entries.map((entry) => (
            <DeadlineRow key={keyOf(entry)} {...entry} now={now} namesCourse={!only} />
          ))}
        </ul>
      )}
    </>
  );
}
