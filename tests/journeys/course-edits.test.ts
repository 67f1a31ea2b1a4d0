import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { COURSE, coursesView, exercise, inDays, shownDay } from "./course";
import { expect, journey, Key } from "./harness";

journey("corrections, additions and dismissals outlast a sync, and can be undone", async ({ lectern, servers }) => {
  const { window } = lectern;
  const { deadlines, deadline, actOn, startWithCourse, sync, undo } = coursesView(lectern, servers);
  const [paxos, raft, demo] = [deadline(/Exercise 2/), deadline(/Exercise 3/), deadline(/^Demo$/)];
  const dialog = window.role("dialog");
  await startWithCourse({ ...COURSE, "schedule.md": `# Schedule\n\n- Exercise 2 is due ${inDays(4)} 12:00.\n` });

  // Both sides of a disagreement are shown, each with its date.
  await paxos.shows("The sources disagree");
  await paxos.role("list", "Sources").shows(new RegExp(`${shownDay(4)}.*schedule.*${shownDay(5)}.*exercise2`, "s"));

  // A day that does not exist is refused, and what was typed stays.
  await actOn(/Exercise 3/, "Correct…");
  await dialog.role("textbox", "Date").fill("2031-02-30");
  await window.press(Key.ENTER);
  await dialog.role("alert").shows("2031-02-30");
  await dialog.role("textbox", "Date").fill(inDays(17));
  await window.press(Key.ENTER);
  await raft.shows(new RegExp(`${shownDay(17)}.*Corrected by you.*${shownDay(15)}`, "s"));

  await deadlines.role("button", "Add deadline").click();
  await dialog.role("textbox", "Title").type("Demo");
  await dialog.role("textbox", "Date").fill(inDays(3));
  await window.press(Key.ENTER);
  await demo.shows(/no time given.*Added by you/s);
  await actOn(/Exercise 2/, "Dismiss");
  await paxos.disappears();

  await servers.commit("ds300/course", { "exercise3/README.md": exercise(3, "Raft", 19) });
  await sync();
  await raft.shows(new RegExp(`${shownDay(17)}.*changed this since your correction.*${shownDay(19)}`, "s"));
  expect([await demo.count(), await paxos.count()]).toEqual([1, 0]);

  const calendar = join(lectern.folder, "ds300.ics");
  await lectern.willChoose(calendar);
  await window.role("button", /^Export DS300/).click();
  await dialog.role("button", "Export…").click();
  await window.css(".toast").containing("Exported 4 dates").appears();
  expect(await readFile(calendar, "utf8")).toMatch(/SUMMARY:.*Demo/);

  await actOn(/^Demo$/, "Delete");
  await demo.disappears();
  await undo("Deleted");
  await demo.appears();
  await actOn(/Exercise 3/, "Use the course’s date");
  await raft.css("time").shows(shownDay(19));
  await deadlines.role("button", /^Dismissed/).click();
  await actOn(/Exercise 2/, "Bring back");
  await deadlines.role("group", "Next 7 days").shows("Exercise 2");

  // On another clock than this computer's, which is on UTC, both times are shown.
  await window.role("radio", "Settings").click();
  await window.role("combobox", "Time zone").fill("Asia/Tokyo");
  await window.role("button", "Remove this course").click();
  await window.role("heading", "Track a course").appears();
  await undo("Removed DS300");
  await window.role("radio", "Overview").click();
  await raft.shows(/23:59 Tokyo\s+14:59 your time/);
  await demo.appears();
});

journey("progress claims nothing until there are ticks or commits to go by", async ({ lectern, servers }) => {
  const { window } = lectern;
  const { progress, startWithCourse } = coursesView(lectern, servers);
  const assignment = (number: number) => progress.role("listitem", new RegExp(`Exercise ${number}`));
  const commits = window.role("region", "Your last commits");

  async function work(path: string, subject: string) {
    const folder = await servers.git("me/labs", "rev-parse", "--show-toplevel");
    await writeFile(join(folder, path), `# ${subject}\n`);
    await servers.git("me/labs", "add", path);
    await servers.git("me/labs", "commit", "--author=Student <student@example.org>", "--message", subject);
  }
  await servers.commit("me/labs", COURSE);
  await work("exercise1/clocks.py", "Order events");
  await work("exercise3/raft.py", "Grant votes");
  await startWithCourse();

  await progress.shows("cannot see how far you have come");
  expect(await progress.read()).not.toMatch(/Not started|In progress|Done/);
  await assignment(2).role("checkbox").click();
  await assignment(2).shows("Done");

  await progress.role("button", "Add your work").click();
  await window.role("textbox", "Repository URL or folder").type(servers.url("me/labs"), Key.ENTER);
  await assignment(1).shows("Done (estimate)");
  await assignment(3).shows(/In progress.*raft\.py/s);
  await progress.shows(/2\/3 finished · working on .*Raft/);
  await commits.shows(/Grant votes.*exercise3\/raft\.py.*Order events.*exercise1\/clocks\.py/s);
  expect(await lectern.accessibilityFaults()).toEqual([]);

  // The student has the last word on an estimate, and on who they are.
  await assignment(1).role("checkbox").click();
  await assignment(1).shows("In progress");
  await assignment(1)
    .role("button", /by my commits again$/)
    .click();
  await assignment(1).shows("Done (estimate)");

  await commits.shows("This is a guess");
  await commits.role("checkbox", /student@example\.org/).click();
  await commits.role("button", "Confirm").click();
  await commits.shows(/No commit of yours.*Confirmed by you/s);
  await assignment(3).shows("Not started");
});

journey("an unsure zone, an unreadable page and a withdrawn deadline are all said", async ({ lectern, servers }) => {
  const { window } = lectern;
  const { deadline, gaps, inbox, actOn, startWithCourse, sync } = coursesView(lectern, servers);
  const essay = (days: number) => ({ "essay.md": `# Essay\n\nThe essay is due ${inDays(days)} 17:00 IST.\n` });
  await startWithCourse({ ...COURSE, ...essay(8) });
  await deadline(/essay/i).shows(/17:00 IST\s+probably 11:30 your time.*time zone is unsure.*Kolkata/s);

  await actOn(/essay/i, "Correct…");
  await window.role("dialog").role("textbox", "Title").fill("Long read");
  await window.press(Key.ENTER);
  await deadline(/Long read/).appears();

  await servers.git("ds300/course", "rm", "--quiet", "exercise2/README.md");
  await servers.commit("ds300/course", { ...essay(9), "exercise3/README.md": "\0\u0001\u0002\0\0\u0007" });
  await sync();
  await deadline(/Long read/)
    .css("time")
    .shows(shownDay(9));
  await inbox.shows(/Exercise 2: Paxos.*withdrawn/s);
  await gaps.role("button", /^Dates may be missing/).click();
  await gaps.shows(/exercise3\/README\.md is a binary file.*may be out of date/s);
  await deadline(/Exercise 3/).shows(shownDay(15));
  expect(await lectern.accessibilityFaults()).toEqual([]);
});
