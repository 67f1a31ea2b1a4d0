import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { calendarDay, COURSE, coursesView, exercise, inDays, shownDay } from "./course";
import { expect, journey, Key } from "./harness";

journey("a week and a month show the dates, and a crowded day opens", async ({ lectern, servers }) => {
  const { window } = lectern;
  const { deadlines, open, startWithCourse } = coursesView(lectern, servers);
  const calendar = deadlines.role("grid");
  const cell = (days: number) => calendar.css(`[role=gridcell]:has([data-day="${inDays(days)}"])`);
  const day = window.role("dialog", calendarDay(7));
  const labs = ["Gossip", "Leases", "Quorums"].map((topic, index) => [
    `exercise${index + 4}/README.md`,
    exercise(index + 4, topic, 7),
  ]);
  await startWithCourse({ ...COURSE, ...Object.fromEntries(labs) });

  await deadlines.role("radio", "Week").click();
  expect(await calendar.css("[aria-current=date]").attribute("data-day")).toBe(inDays(0));
  await deadlines.role("button", "Next week").click();
  await cell(7).shows(/Gossip.*23:59.*Leases.*Quorums/s);
  await cell(7)
    .role("checkbox", /Gossip/)
    .click();
  await window
    .role("region", "Progress")
    .role("listitem", /Gossip/)
    .shows("Done");

  // The arrow keys turn the page too, and Enter opens a day.
  await deadlines.role("button", "Today").click();
  await calendar.role("button", calendarDay(0)).type(Key.ARROW_RIGHT);
  await window.press(Key.ARROW_DOWN);
  await window.press(Key.ARROW_LEFT);
  await window.press(Key.ENTER);
  await day.role("button", "Add on this day").click();
  await window.role("radio", "Exam").click();
  const form = window.role("dialog", "Add an exam");
  await form.role("textbox", "Title").type("Midterm");
  await form.role("textbox", /^Time/).type("11:59pm");
  await form.role("status").shows(new RegExp(`${shownDay(7)}.* 23:59`));
  await window.press(Key.ENTER);
  await day.role("listitem", "Midterm").shows(/23:59.*Exam.*Added by you/s);
  await window.press(Key.ESCAPE);

  // In a month there is room for two of the four: the exam, and one that is not done.
  await deadlines.role("radio", "Month").click();
  await cell(7).shows("2 more");
  expect(await cell(7).read()).not.toContain("Gossip");
  await cell(7).role("img", "Exam").appears();
  await cell(7)
    .role("button", /3 deadlines and 1 exam$/)
    .click();
  await day
    .role("listitem", /Gossip/)
    .role("button", /line 5$/)
    .click();
  await window.css(".listing mark").shows(inDays(7));
  await window.press(Key.ESCAPE);
  await day.appears();
  expect(await lectern.accessibilityFaults()).toEqual([]);

  await lectern.restart({ theme: "dark" });
  await open();
  expect(await deadlines.role("radio", "Month").attribute("aria-checked")).toBe("true");
  expect(await lectern.accessibilityFaults()).toEqual([]);
});

journey(
  "a picked date reaches the kept export, and the question about login comes once",
  async ({ lectern, servers }) => {
    const { window } = lectern;
    const { deadline, actOn, startWithCourse } = coursesView(lectern, servers);
    const file = join(lectern.folder, "ds300.ics");
    const exported = () => readFile(file, "utf8");
    await startWithCourse();

    await window.role("button", /^Export DS300/).click();
    await lectern.willChoose(file);
    await window.role("button", "Choose a file…").click();
    await window.role("dialog").role("status").shows(file);
    await window.press(Key.ESCAPE);

    await actOn(/Exercise 3/, "Correct…");
    await window.role("button", "Pick from a calendar").click();
    await window.role("button", calendarDay(15)).type(Key.ARROW_DOWN);
    expect(await lectern.accessibilityFaults()).toEqual([]);
    await window.press(Key.ENTER);
    await window.css("input:focus").shows(inDays(22));
    await window.press(Key.ENTER);
    await deadline(/Exercise 3/)
      .css("time")
      .shows(shownDay(22));
    await expect.poll(exported).toContain(inDays(22).replaceAll("-", ""));

    await window.role("button", "Start at login").click();
    await window.text("Keep reminders coming?").disappears();
    await window.role("button", "Notifications and summaries").click();
    expect(await window.role("switch", /^Start at login/).attribute("aria-checked")).toBe("true");
    await window.press(Key.ESCAPE);

    await window.role("radio", "Settings").click();
    await window.role("radio", "Pink").click();
    await expect.poll(() => window.role("button", "DS300").css(".course-dot").attribute("style")).toContain("pink");
  },
);
