import { COURSE, coursesView, inDays, shownDay } from "./course";
import { expect, journey, Key, type Lectern } from "./harness";
import { student } from "./steps";

const QUOTE = "Bring your work to the staff when the fair opens.";
const UNDATED = {
  "exercise4/README.md": `# Exercise 4: Gossip\n\nYou will build gossip.\n\n## Submission\n\n${QUOTE}\n`,
  "exercise5/README.md": "# Exercise 5: Leases\n\nDeadline: TBD\n\n## Submission\n\nHand in your code.\n",
};

/** An answer that dates Exercise 4 with a quote from its page, and Exercise 5 with one that is made up. */
async function answer(lectern: Lectern): Promise<string> {
  const { gaps } = JSON.parse(await lectern.cli("course", "show", "DS300", "--json")) as {
    gaps: { id: string; path: string }[];
  };
  const dates = gaps.map(({ id, path }) => ({
    gap: id,
    kind: "deadline",
    title: path.startsWith("exercise4") ? "Exercise 4" : "Exercise 5",
    date: inDays(25),
    time: "12:00",
    file: path,
    quote: path.startsWith("exercise4") ? QUOTE : "It is due when the snow melts.",
  }));
  return JSON.stringify({ dates });
}

journey(
  "a gap opens its place, takes a date or is dismissed, and then the course is quiet",
  async ({ lectern, servers }) => {
    const { window } = lectern;
    const { deadlines, deadline, gaps, startWithCourse, sync, undo } = coursesView(lectern, servers);
    const [gossip, leases] = [gaps.role("listitem", /Exercise 4/), gaps.role("listitem", /Exercise 5/)];
    await startWithCourse();
    expect(await gaps.count()).toBe(0);

    await servers.commit("ds300/course", UNDATED);
    await sync();
    await gaps.shows(/Dates may be missing.*Exercise 4.*Exercise 5/s);
    await deadlines.role("radio", "Week").click();
    await deadlines.role("button", "Previous week").click();
    await deadlines.role("status").shows("something may be due");
    await deadlines.role("radio", "List").click();

    await gaps.role("button", /^Dates may be missing/).click();
    await leases.role("button", /line 3$/).click();
    await window.role("dialog").css("mark").shows("Deadline: TBD");
    await window.press(Key.ESCAPE);
    expect(await lectern.accessibilityFaults()).toEqual([]);

    await gossip.role("button", "Give a date…").click();
    await window.role("textbox", "Date").type(inDays(25), Key.ENTER);
    await deadline(/Exercise 4/).shows(new RegExp(`${shownDay(25)}.*Added by you`, "s"));
    await leases.role("button", "Dismiss").click();
    await gaps.disappears();
    await undo("Dismissed");
    await leases.appears();

    // Weeks have dates only once the student has said when they begin.
    await servers.commit("ds300/course", { "schedule.md": "# Schedule\n\nThe essay is due on Friday of week 5.\n" });
    await sync();
    await gaps.role("button", "Set the first week…").click();
    await window.role("textbox", "A day in the first week").type(inDays(0), Key.ENTER);
    await deadline(/essay/i).shows(/Fri .*Derived/s);
  },
);

journey("a model's date needs a quote and a yes, whether it is pasted or asked for", async ({ lectern, servers }) => {
  const { window, lastPrompt, setUpModel } = student(lectern, servers);
  const { deadline, gaps, open, startWithCourse } = coursesView(lectern, servers);
  const dialog = window.role("dialog");
  const proposal = dialog.role("list", "Proposed dates").role("listitem");
  await startWithCourse({ ...COURSE, ...UNDATED });

  await gaps.role("button", /^Dates may be missing/).click();
  await gaps.role("button", "Read with the model…").click();
  await dialog.role("button", "Copy prompt").click();
  await expect.poll(() => lectern.clipboard()).toContain(QUOTE);
  await dialog.role("textbox", "Answer").type(await answer(lectern));
  await dialog.role("button", "Check the answer").click();
  await proposal.shows(new RegExp(`Exercise 4: .*${shownDay(25)}.*12:00.*${QUOTE}`, "s"));
  await dialog.role("note").shows(/Exercise 5: Its quote is not in/);
  await proposal.role("button", "Skip").click();
  await dialog.role("button", "Done").click();
  expect(await deadline(/Exercise 4/).count()).toBe(0);

  await setUpModel();
  await open();
  await servers.reply({ kind: "text", text: await answer(lectern) });
  await gaps.role("button", /^Dates may be missing/).click();
  await gaps.role("button", "Read with the model…").click();
  await dialog.shows("It goes to tutor");
  expect(await lectern.accessibilityFaults()).toEqual([]);
  expect(await servers.requests()).toEqual([]);
  await dialog.role("button", "Send").click();
  await proposal.role("button", "Confirm").click();
  await dialog.role("button", "Done").click();
  expect(await lastPrompt()).toBe(await lectern.clipboard());
  await deadline(/Exercise 4/).shows(new RegExp(`${shownDay(25)}.*Proposed by tutor`, "s"));
});
