// Calendar days as `YYYY-MM-DD`. They have no zone, so all arithmetic is done in UTC, where no day is longer than another.

import { DAY } from "./time";

export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
export const MONTHS = [
  "January",
  "February",
  "March",
  "April",
  "May",
  "June",
  "July",
  "August",
  "September",
  "October",
  "November",
  "December",
];

const MONDAY = 1;

const written = (instant: number) => new Date(instant).toISOString().slice(0, 10);

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && written(Date.parse(text)) === text;
}

/** A day's number in its month, and the English names of its weekday and month. */
export function partsOf(date: string) {
  const midnight = new Date(date);
  return {
    weekday: WEEKDAYS[midnight.getUTCDay()] ?? "",
    number: midnight.getUTCDate(),
    month: MONTHS[midnight.getUTCMonth()] ?? "",
    year: midnight.getUTCFullYear(),
  };
}

export function addDays(date: string, days: number): string {
  return written(Date.parse(date) + days * DAY);
}

/** The same day of another month, or that month's last if it is too short. */
export function addMonths(date: string, months: number): string {
  const from = new Date(date);
  const last = new Date(date);
  last.setUTCMonth(from.getUTCMonth() + months + 1, 0);
  return written(last.setUTCDate(Math.min(from.getUTCDate(), last.getUTCDate())));
}

export function inSameMonth(one: string, other: string): boolean {
  return one.slice(0, 7) === other.slice(0, 7);
}

/** Older engines have the property, and newer ones the method. */
interface WithWeekInfo {
  weekInfo?: { firstDay: number };
  getWeekInfo?: () => { firstDay: number };
}

/** The day on which a locale's weeks begin, with Sunday as 0. Monday for a locale that is none, such as `C`. */
export function firstWeekday(tag = navigator.language): number {
  try {
    const locale = new Intl.Locale(tag) as WithWeekInfo;
    return ((locale.getWeekInfo?.() ?? locale.weekInfo)?.firstDay ?? MONDAY) % 7;
  } catch {
    return MONDAY;
  }
}

export function weekOf(date: string, first: number): string[] {
  const start = addDays(date, -((new Date(date).getUTCDay() - first + 7) % 7));
  return WEEKDAYS.map((_, index) => addDays(start, index));
}

/** The whole weeks that hold the days of a date's month. */
export function weeksOfMonth(date: string, first: number): string[][] {
  const start = `${date.slice(0, 8)}01`;
  const weeks = [0, 1, 2, 3, 4, 5].map((index) => weekOf(addDays(start, 7 * index), first));
  return weeks.filter((week) => week.some((day) => inSameMonth(day, date)));
}

/** `Thursday 20 February 2025`. */
export function fullDay(date: string): string {
  const { weekday, number, month, year } = partsOf(date);
  return `${weekday} ${number} ${month} ${year}`;
}

/** `February 2025`. */
export function monthName(date: string): string {
  const { month, year } = partsOf(date);
  return `${month} ${year}`;
}

/** `17 – 23 February 2025`, or `24 Feb – 2 Mar 2025`. */
export function weekName(date: string, first: number): string {
  const [start = date] = weekOf(date, first);
  const [from, to] = [partsOf(start), partsOf(addDays(start, 6))];
  if (from.month === to.month) return `${from.number} – ${to.number} ${to.month} ${to.year}`;
  return `${from.number} ${from.month.slice(0, 3)} – ${to.number} ${to.month.slice(0, 3)} ${to.year}`;
}
