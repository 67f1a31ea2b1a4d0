import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import { flushSync } from "react-dom";
import { firstWeekday, fullDay, inSameMonth, monthName, partsOf, weekName, weekOf, weeksOfMonth } from "../format/days";
import { IconButton } from "./Button";
import { dayAfterKey, turn, type Span } from "./dayKeys";
import "./DayGrid.css";

export interface Paging {
  span: Span;
  /** The day that the keyboard is on. Its week or month is the one shown. */
  cursor: string;
  onMove: (cursor: string) => void;
}

interface GridProps extends Paging {
  today: string;
  className: string;
  /** Draws a day. It must spread `button` on the one button that stands for the day. */
  children: (date: string, button: ComponentProps<"button">) => ReactNode;
}

const pageName = (span: Span, date: string) => (span === "week" ? weekName(date, firstWeekday()) : monthName(date));

/** A week or a month. Its days are one stop for Tab, and the arrow keys move among them and turn the page. */
export function DayGrid({ span, cursor, onMove, today, className, children }: GridProps) {
  const first = firstWeekday();
  const weeks = span === "week" ? [weekOf(cursor, first)] : weeksOfMonth(cursor, first);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    // React also passes up the keys of what a day has opened.
    const from = event.target instanceof HTMLElement ? event.target.dataset.day : undefined;
    const next = from && dayAfterKey(event.key, from, span, first);
    if (!next) return;
    event.preventDefault();
    // The day may be on another page, which must be drawn before it can take the focus.
    flushSync(() => onMove(next));
    event.currentTarget.querySelector<HTMLElement>(`[data-day="${next}"]`)?.focus();
  }

  return (
    <div className={`day-grid ${className}`} role="grid" aria-label={pageName(span, cursor)} onKeyDown={onKeyDown}>
      <div role="row">
        {weekOf(cursor, first).map((date, index) => (
          <div key={index} role="columnheader" aria-label={partsOf(date).weekday}>
            {partsOf(date).weekday.slice(0, 3)}
          </div>
        ))}
      </div>
      {weeks.map((week) => (
        <div key={week[0]} role="row">
          {week.map((date) => (
            <div key={date} role="gridcell" data-outside={span === "month" && !inSameMonth(date, cursor)}>
              {children(date, dayButton(date, cursor, today))}
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}

function dayButton(date: string, cursor: string, today: string) {
  return {
    type: "button",
    className: "day-number",
    tabIndex: date === cursor ? 0 : -1,
    "aria-label": fullDay(date),
    "aria-current": date === today && "date",
    "data-day": date,
    children: partsOf(date).number,
  } as const;
}

/** The name of the week or month that is shown, with buttons for the one before and the one after. */
export function DayPager({ span, cursor, onMove, children }: Paging & { children?: ReactNode }) {
  return (
    <div className="day-pager">
      <IconButton small icon={ChevronLeft} label={`Previous ${span}`} onClick={() => onMove(turn(cursor, span, -1))} />
      <IconButton small icon={ChevronRight} label={`Next ${span}`} onClick={() => onMove(turn(cursor, span, 1))} />
      {children}
      <strong aria-live="polite">{pageName(span, cursor)}</strong>
    </div>
  );
}
