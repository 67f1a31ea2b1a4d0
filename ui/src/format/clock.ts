import type { Deadline } from "../api/generated";
import { isDay, partsOf } from "./days";
import { DAY, HOUR, MINUTE } from "./time";

type When = Pick<Deadline, "date" | "time" | "due">;

/** An instant as `YYYY-MM-DD` and `HH:MM` on this computer's clock. */
export function onLocalClock(instant: number): { date: string; time: string } {
  const shifted = new Date(instant - new Date(instant).getTimezoneOffset() * MINUTE).toISOString();
  return { date: shifted.slice(0, 10), time: shifted.slice(11, 16) };
}

/** `Thu 20 Feb`, with the year unless it is the current one. Empty for an invalid date. */
export function day(date: string, now: number): string {
  if (!isDay(date)) return "";
  const { weekday, number, month, year } = partsOf(date);
  const words = [weekday.slice(0, 3), number, month.slice(0, 3)];
  return (year === new Date(now).getFullYear() ? words : [...words, year]).join(" ");
}

export function dayAndTime({ date, time }: Pick<When, "date" | "time">, now: number): string {
  return time === null ? day(date, now) : `${day(date, now)} ${time}`;
}

/** The time in this computer's time zone, or null if it is the same as the course's or the deadline has no time. */
export function localTime({ date, time, due }: When, now: number): string | null {
  const local = onLocalClock(Date.parse(due));
  if (time === null || (local.date === date && local.time === time)) return null;
  return local.date === date ? local.time : dayAndTime(local, now);
}

export function hasPassed({ due }: Pick<When, "due">, now: number): boolean {
  return Date.parse(due) < now;
}

/** A deadline's day and time on this computer's clock. One with no time stays on its day, wherever the student is. */
export function forStudent({ date, time, due }: When): Pick<When, "date" | "time"> {
  return time === null ? { date, time } : onLocalClock(Date.parse(due));
}

/** The number of calendar days until the deadline. */
export function daysUntil(when: When, now: number): number {
  return Math.round((Date.parse(forStudent(when).date) - Date.parse(onLocalClock(now).date)) / DAY);
}

/** Rounded down, so that it never promises time that is not there. Hours are counted only to a stated time. */
export function timeLeft(when: When, now: number): string {
  const left = Date.parse(when.due) - now;
  if (when.time !== null && left < MINUTE) return "now";
  if (when.time !== null && left < HOUR) return `in ${Math.floor(left / MINUTE)} min`;
  if (when.time !== null && left < DAY) return `in ${Math.floor(left / HOUR)} h`;
  const days = daysUntil(when, now);
  if (days <= 0) return "today";
  if (days === 1) return "tomorrow";
  return days < 21 ? `in ${days} days` : `in ${Math.floor(days / 7)} weeks`;
}

/** `Oslo` for `Europe/Oslo`. An offset such as `Etc/GMT+1` stays whole, since its sign is the reverse of the usual. */
export function zoneName(zone: string): string {
  return /\d/.test(zone) ? zone : zone.slice(zone.lastIndexOf("/") + 1).replaceAll("_", " ");
}
