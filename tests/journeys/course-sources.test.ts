import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";

import { coursesView, inDays, shownDay } from "./course";
import { expect, journey, Key } from "./harness";
import { student } from "./steps";

const SECRET = "user_k3Jq9ZsecretX";

/** A calendar as Canvas writes it, of assignments that are due in so many days. */
function canvasCalendar(assignments: Record<string, number>): string {
  const events = Object.entries(assignments).flatMap(([summary, days], index) => [
    "BEGIN:VEVENT",
    `UID:event-assignment-${index + 1}`,
    `DTSTART:${inDays(days).replaceAll("-", "")}T170000Z`,
    `SUMMARY:${summary}`,
    "END:VEVENT",
  ]);
  return ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:icalendar-ruby", ...events, "END:VCALENDAR", ""].join("\r\n");
}

journey(
  "courses are made from an LMS's calendar, whose address stays secret",
  async ({ lectern, servers, onTestFinished }) => {
    const { window, choosePassphrase, unlock } = student(lectern, servers);
    const { deadline, gaps, inbox, open, sync } = coursesView(lectern, servers);
    const term = (essay: number) =>
      canvasCalendar({
        "Essay 1 [HIS210 History]": essay,
        "Problem set 1 [MA101 Calculus]": 4,
        "Reading [ART100 Drawing]": 5,
      });
    let calendar: string | null = term(3);
    const lms = createServer((_, response) => response.writeHead(calendar ? 200 : 404).end(calendar)).listen(
      0,
      "127.0.0.1",
    );
    onTestFinished(() => void lms.close());
    await once(lms, "listening");
    const host = `127.0.0.1:${(lms.address() as AddressInfo).port}`;
    await lectern.open();
    await open();

    await window.role("button", "Follow a calendar…").click();
    const dialog = window.role("dialog", "Follow a calendar");
    await dialog.role("radio", "Moodle").click();
    await dialog.shows("Get calendar URL");
    await dialog.role("textbox").type(`http://${host}/feeds/${SECRET}.ics`, Key.ENTER);
    await dialog.role("button", `Trust ${host}`).click();
    await dialog.role("checkbox", /^ART100/).click();
    expect(await lectern.accessibilityFaults()).toEqual([]);
    await dialog.role("button", "Follow").click();
    await choosePassphrase();
    await deadline(/Essay 1/).shows(new RegExp(`${shownDay(3)}.*17:00.*HIS210.*Canvas calendar`, "s"));
    await deadline(/Problem set 1/).shows("MA101");
    expect(await deadline(/Reading/).count()).toBe(0);

    // After a restart the vault is locked. The dates stand, and the course says that they may be old.
    calendar = term(6);
    await lectern.restart();
    await open();
    await window.role("button", "HIS210").click();
    await sync();
    await gaps.role("button", "Unlock").click();
    await unlock();
    await inbox.shows(new RegExp(`${shownDay(3)}.* → .*${shownDay(6)}`));
    await gaps.disappears();

    calendar = null;
    await sync();
    await deadline(/Essay 1/).shows(shownDay(6));
    await gaps.role("button", "See the calendar").click();
    const feed = window.role("group", "Canvas calendar");
    await feed.role("alert").shows("may be out of date");
    await feed.shows(host);
    expect(await lectern.driver.getPageSource()).not.toContain(SECRET);

    await feed.role("button", /^Stop following/).click();
    await window.role("alertdialog").role("button", "Stop following").click();
    await window.role("radio", "Overview").click();
    await window.role("region", "Deadlines").shows("No deadline was found");
  },
);

journey("a dropped syllabus makes a course, and a newer one replaces it", async ({ lectern, servers }) => {
  const { window } = lectern;
  const { deadline, inbox, open } = coursesView(lectern, servers);
  const dialog = window.role("dialog");
  const [syllabus, picture] = [join(lectern.folder, "syllabus.md"), join(lectern.folder, "plan.png")];
  const write = (days: number) =>
    writeFile(syllabus, `# HIS210 Modern History\n\nEssay 1 is due ${inDays(days)} 17:00.\n`);
  await write(9);
  await writeFile(picture, Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"));
  await lectern.open();
  await open();
  await window.role("heading", "Track a course").appears();

  await lectern.dragIn("enter", [picture, syllabus], { x: 600, y: 300 });
  await window.text("Drop a syllabus to make a course").appears();
  await lectern.dragIn("drop", [picture, syllabus], { x: 600, y: 300 });
  await dialog.role("alert").shows("plan.png");
  await window.press(Key.ESCAPE);
  await dialog.shows("1 deadline");
  expect(await dialog.role("textbox", "Course code").read()).toBe("HIS210");
  await window.press(Key.ENTER);
  await deadline(/Essay 1/).shows(shownDay(9));

  await write(12);
  await window.role("radio", "Settings").click();
  await lectern.willChoose(syllabus);
  await window.role("button", "Replace…").click();
  await dialog.role("button", "Add to HIS210").click();
  await deadline(/Essay 1/).shows(shownDay(12));
  await inbox.shows("Deadline changed");
});
