import { expect, test } from "vitest";
import { addDays, addMonths, firstWeekday, isDay, weekName, weekOf, weeksOfMonth } from "./days";

const [SUNDAY, MONDAY, SATURDAY] = [0, 1, 6];

test.each([
  ["en-US", SUNDAY],
  ["en-GB", MONDAY],
  ["nb", MONDAY],
  ["pt-BR", SUNDAY],
  ["ar-EG", SATURDAY],
  ["C", MONDAY],
  ["", MONDAY],
])("in the locale %j a week begins on day %i", (locale, first) => {
  expect(firstWeekday(locale)).toBe(first);
});

test.each(["2025-02-30", "2025-13-01", "2025-02", "2025", "+012025-02", " 2025-02-03"])("%j is no day", (text) => {
  expect(isDay(text)).toBe(false);
});

test("a day is added across a change of the clocks and of the year", () => {
  expect([addDays("2025-03-30", 1), addDays("2025-01-01", -1)]).toEqual(["2025-03-31", "2024-12-31"]);
});

test.each([
  ["2025-01-31", 1, "2025-02-28"],
  ["2024-03-31", -1, "2024-02-29"],
  ["2025-12-15", 1, "2026-01-15"],
  ["2025-01-15", -1, "2024-12-15"],
])("%s and %i months is %s", (date, months, then) => {
  expect(addMonths(date, months)).toBe(then);
});

test("a Sunday ends one locale's week and begins another's", () => {
  expect(weekOf("2025-02-23", MONDAY)[6]).toBe("2025-02-23");
  expect(weekOf("2025-02-23", SUNDAY)[0]).toBe("2025-02-23");
});

test.each([
  ["2027-02-10", MONDAY, 4, "2027-02-01", "2027-02-28"],
  ["2027-02-10", SUNDAY, 5, "2027-01-31", "2027-03-06"],
  ["2025-03-31", MONDAY, 6, "2025-02-24", "2025-04-06"],
])("the month of %s, from weekday %i, has %i weeks", (date, first, count, from, to) => {
  const weeks = weeksOfMonth(date, first);
  expect([weeks.length, weeks.flat().at(0), weeks.flat().at(-1)]).toEqual([count, from, to]);
});

test("a week names both its months", () => {
  expect(weekName("2025-02-20", MONDAY)).toBe("17 – 23 February 2025");
  expect(weekName("2025-12-31", MONDAY)).toBe("29 Dec – 4 Jan 2026");
});
