// A small course that is always in mid-term, and the places and moves of the Courses view.

import { Key, type Lectern, type Servers } from "./harness";

const DAY = 24 * 60 * 60 * 1000;
/** Read once, so that midnight cannot come between a date that is written and the same one expected. */
const START = Date.now();

/** The day so many days from now, as `YYYY-MM-DD`. */
export function inDays(days: number): string {
  return new Date(START + days * DAY).toISOString().slice(0, 10);
}

/** That day as Lectern writes it, such as `20 Feb`. */
export function shownDay(days: number): string {
  const day = new Date(inDays(days));
  return `${day.getUTCDate()} ${day.toLocaleString("en-US", { month: "short", timeZone: "UTC" })}`;
}

/** That day's name in a calendar, such as `Thursday 20 February`. */
export function calendarDay(days: number): RegExp {
  const day = new Date(inDays(days));
  return new RegExp(`^\\w+day ${day.getUTCDate()} ${day.toLocaleString("en-US", { month: "long", timeZone: "UTC" })} `);
}

export const HAND_IN = "Hand in raft.py and a report of two pages on Canvas.";

export function exercise(number: number, topic: string, days: number, handIn = "Hand in your code on Canvas."): string {
  return `# Exercise ${number}: ${topic}

You will build ${topic} and test it against a network that drops messages.

Deadline: ${inDays(days)} 23:59

## Submission

${handIn}
`;
}

export const COURSE = {
  "syllabus.md": `# DS300 Distributed Systems

Lecturer: The course staff

Credits: 10 ECTS

## Grading

The exercises count for 40% and the exam for 60%.
`,
  "exam.md": `# Final exam\n\nThe written exam is on ${inDays(60)} at 09:00. It lasts 4 hours.\n`,
  "exercise1/README.md": exercise(1, "Clocks", -20),
  "exercise2/README.md": exercise(2, "Paxos", 5),
  "exercise3/README.md": exercise(3, "Raft", 15, HAND_IN),
  "exercise3/raft.py": "def vote(term, current):\n    raise NotImplementedError\n",
  "lectures/01-time.md": "# Lecture 1: Time\n\nClocks drift, so events are ordered by what could have caused them.\n",
};

export function coursesView(lectern: Lectern, servers: Servers) {
  lectern.environment.TZ = "UTC";
  const { window } = lectern;
  const deadlines = window.role("region", "Deadlines");
  const deadline = (title: RegExp) => deadlines.css(".course-fold").role("listitem", title);
  const open = () =>
    window
      .role("navigation", "Views")
      .role("button", /^Courses/)
      .click();

  return {
    deadlines,
    deadline,
    gaps: window.role("region", "Gaps"),
    inbox: window.role("region", "Inbox"),
    progress: window.role("region", "Progress"),
    open,

    undo: (what: string) => window.css(".toast").containing(what).role("button", "Undo").click(),

    /** Opens the window on DS300's page, with its repository read. */
    async startWithCourse(files: Record<string, string> = COURSE) {
      await servers.commit("ds300/course", files);
      await lectern.cli("host", "trust", servers.gitHost);
      await lectern.open();
      await open();
      await window.role("textbox", "Course code").type("DS300");
      await window.role("textbox", "Repository URL or folder").type(servers.url("ds300/course"), Key.ENTER);
      await deadline(/Exercise 3/).appears();
    },

    async actOn(title: RegExp, action: string) {
      await deadline(title)
        .role("button", /^Actions/)
        .click();
      await window.role("menuitem", action).click();
    },

    async sync() {
      await window.css("[aria-busy=true]").containing("Sync now").disappears();
      await window.role("button", "Sync now").click();
    },
  };
}
