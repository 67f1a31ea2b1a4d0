import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { day, localTime, timeLeft, zoneName } from "./clock";

beforeAll(() => void vi.stubEnv("TZ", "Europe/Oslo"));
afterAll(() => void vi.unstubAllEnvs());

const NOW = Date.parse("2025-02-19T21:30:00+01:00");
const at = (date: string, time: string | null, offset = "+01:00") => ({
  date,
  time,
  due: `${date}T${time ?? "23:59"}:00${offset}`,
});

test("a day names its year only when that is another", () => {
  expect(day("2025-02-20", NOW)).toBe("Thu 20 Feb");
  expect(day("2026-01-05", NOW)).toBe("Mon 5 Jan 2026");
});

test.each(["2025-02-30", "2025-13-01", "2025-02", "20.02.2025", ""])("%j is no day", (date) => {
  expect(day(date, NOW)).toBe("");
});

test("the local time is given only where the clocks differ, with its day if that differs too", () => {
  expect(localTime(at("2025-02-20", "23:59"), NOW)).toBeNull();
  expect(localTime(at("2025-02-20", "09:00", "-05:00"), NOW)).toBe("15:00");
  expect(localTime(at("2025-02-20", "23:59", "-08:00"), NOW)).toBe("Fri 21 Feb 08:59");
  expect(localTime(at("2025-02-20", null, "-08:00"), NOW)).toBeNull();
});

test.each([
  [at("2025-02-19", "21:30"), "now"],
  [at("2025-02-19", "22:29"), "in 59 min"],
  [at("2025-02-20", "08:15"), "in 10 h"],
  [at("2025-02-19", null), "today"],
  [at("2025-02-20", null), "tomorrow"],
  [at("2025-02-20", "23:59"), "tomorrow"],
  [at("2025-02-20", "23:59", "-08:00"), "in 2 days"],
  [at("2025-03-11", "12:00"), "in 20 days"],
  [at("2025-04-01", "12:00", "+02:00"), "in 5 weeks"],
])("the time left until %j is %j", (when, words) => {
  expect(timeLeft(when, NOW)).toBe(words);
});

test("a zone goes by its city", () => {
  expect(["America/Argentina/Buenos_Aires", "UTC", "Etc/GMT+1"].map(zoneName)).toEqual([
    "Buenos Aires",
    "UTC",
    "Etc/GMT+1",
  ]);
});
