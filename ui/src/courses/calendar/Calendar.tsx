import { EqualApproximately, GraduationCap } from "lucide-react";
import type { Course } from "../../api/generated";
import { DayGrid, type Paging } from "../../controls/DayGrid";
import { day, localTime, onLocalClock } from "../../format/clock";
import { firstWeekday, inSameMonth, weekOf } from "../../format/days";
import { byDay, type Entry } from "../agenda";
import { whyNone } from "../whyNone";
import { Day } from "./Day";
import "./calendar.css";

interface Props extends Paging {
  courses: Course[];
  only?: Course;
  now: number;
}

export function Calendar({ courses, only, now, ...paging }: Props) {
  const { span, cursor, onMove } = paging;
  const days = byDay(courses);
  const week = weekOf(cursor, firstWeekday());
  const onPage = (date: string) => (span === "week" ? week.includes(date) : inSameMonth(date, cursor));
  const shown = [...days].flatMap(([date, entries]) => (onPage(date) ? entries : []));
  const [next] = [...days.keys()].filter((date) => date > cursor).sort();

  return (
    <>
      {shown.length === 0 && (
        <p className="caption" role="status">
          {whyNone(courses, span)}{" "}
          {next && (
            <button type="button" className="text-button" onClick={() => onMove(next)}>
              Go to the next, on {day(next, now)}
            </button>
          )}
        </p>
      )}
      <DayGrid {...paging} today={onLocalClock(now).date} className={`calendar calendar-${span}`}>
        {(date, button) => (
          <Day
            date={date}
            button={button}
            entries={days.get(date) ?? []}
            span={span}
            only={only}
            now={now}
            onOpen={() => onPage(date) && onMove(date)}
          />
        )}
      </DayGrid>
      <Legend entries={shown} now={now} />
    </>
  );
}

/** Explains only the marks that are on the page. */
function Legend({ entries, now }: { entries: Entry[]; now: number }) {
  return (
    <p className="calendar-legend caption">
      {entries.some(({ deadline }) => deadline.kind === "exam") && (
        <span>
          <GraduationCap /> Exam
        </span>
      )}
      {entries.some(({ deadline }) => deadline.derived) && (
        <span>
          <EqualApproximately /> Derived: worked out, and not written by the course
        </span>
      )}
      {entries.some(({ deadline }) => localTime(deadline, now) !== null) && (
        <span>Days and times are on your own clock</span>
      )}
    </p>
  );
}
