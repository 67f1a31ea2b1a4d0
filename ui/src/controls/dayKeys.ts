import { addDays, addMonths, weekOf } from "../format/days";

export type Span = "week" | "month";

/** The same day so many weeks or months on. */
export function turn(date: string, span: Span, pages: number): string {
  return span === "week" ? addDays(date, 7 * pages) : addMonths(date, pages);
}

/** The day that a key leads to in a calendar, or `undefined` for a key that does not move. */
export function dayAfterKey(key: string, date: string, span: Span, firstWeekday: number): string | undefined {
  const week = weekOf(date, firstWeekday);
  const days: Record<string, string | undefined> = {
    ArrowLeft: addDays(date, -1),
    ArrowRight: addDays(date, 1),
    ArrowUp: addDays(date, -7),
    ArrowDown: addDays(date, 7),
    PageUp: turn(date, span, -1),
    PageDown: turn(date, span, 1),
    Home: week.at(0),
    End: week.at(-1),
  };
  return days[key];
}
