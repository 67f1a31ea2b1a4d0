import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, journey, Key, type Lectern, type Servers } from "./harness";
import { binary } from "./harness/binaries";
import { student } from "./steps";

const QUORUMS = "Any two majorities share a member";
const PROMISE = "An acceptor rejects every ballot below the one that it has promised";

const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

const LAB = `# Lab 4: Paxos

Deadline: ${inDays(2)} 23:59

Once it has made a promise, your acceptor must refuse older proposals.

## Submission

Push your code and a report to your repository.
`;

const LESSON = `A value is **chosen** once more than half of the acceptors accept it.

- With $n = 3$, that takes two.
- \`accept\` never waits for the rest.`;

const QUIZ = {
  concept: QUORUMS,
  question: "Five acceptors split three against two. How many sides can choose a value?",
  correct: "One",
  wrong: ["Both", "Neither"],
  explanation: "Only the side with **three** is a majority.",
};

/** DS300 with a lab that is due in two days and an exam, a work repository with no work in it, and a model. */
async function setUpCourse(lectern: Lectern, servers: Servers) {
  const exam = `# Exam\n\nThe written exam is on ${inDays(60)}.\n`;
  await servers.commit("ds300/labs", { "lab4/README.md": LAB, "lab4/paxos.py": "pass\n", "exam.md": exam });
  await servers.commit("student/work", { "lab4/paxos.py": "pass\n" });
  await lectern.cli("host", "trust", servers.gitHost);
  for (const [repo, alias, role] of [
    ["ds300/labs", "labs", "assignments"],
    ["student/work", "work", "student-work"],
  ] as const) {
    await lectern.cli("repo", "add", servers.url(repo), "--alias", alias);
    await lectern.cli("course", "add", "DS300", "--repo", alias, "--role", role);
  }
  await lectern.cli("course", "sync");
  await lectern.cli("model", "set", "--base-url", servers.modelUrl, "--model", "tutor", "--window", "128k");
}

/** The node lines under the block's first heading, if that is the hotspots'. */
function hotspots(prompt: string): string {
  return /\nHotspots .*\n((?:• .*\n)+)/.exec(prompt)?.[1] ?? "";
}

journey(
  "a wrong answer follows the student to the next request, a new chat and the lab",
  async ({ lectern, servers }) => {
    const { window, chat, message, lastTurn, lastPrompt, ask } = student(lectern, servers);
    const callTool = (name: string, args: unknown) =>
      servers.reply({ kind: "calls", text: "", calls: [{ name, arguments: args }] });
    await setUpCourse(lectern, servers);
    await lectern.open();

    // Map the lab from its course.
    await window.role("button", /^Courses/).click();
    await window.role("button", "DS300").click();
    const readiness = window.role("listitem", "Lab 4: Paxos").role("group", "Readiness");
    await callTool("propose_concepts", {
      concepts: [{ statement: PROMISE, requires: [QUORUMS], quote: "must refuse older proposals" }],
    });
    await servers.reply({ kind: "text", text: "That is all it rests on." });
    await readiness.role("button", "Map its ideas").click();
    await lastTurn.shows(/An acceptor rejects.*That is all it rests on/s);
    await readiness.shows("Rests on 2 ideas, not tested yet.");
    expect(await chat.role("switch", "Tutor").attribute("aria-checked")).toBe("true");

    // Read a lesson that comes inside the call, and answer its quiz wrongly.
    await callTool("quiz", { lesson: LESSON, ...QUIZ });
    await message.type("Test me.", Key.ENTER);
    const quiz = lastTurn.role("group", "Quiz");
    await quiz.role("button", "I don’t know").appears();
    await lastTurn.shows(/A value is chosen once.*never waits for the rest\..*Five acceptors split/s);
    expect(await quiz.read()).not.toContain("majorit");
    await quiz.role("button", "Both").click();
    await quiz.shows(/Not quite.*Only the side with three is a majority/s);
    await readiness.shows(new RegExp(`Rests on 1 idea you missed.*${QUORUMS}`, "s"));
    expect(await lectern.accessibilityFaults()).toEqual([]);
    await quiz.role("button", new RegExp(QUORUMS)).click();
    await window.role("region", "Concept").shows("You picked: Both");
    expect(await lectern.accessibilityFaults()).toEqual([]);
    await window.role("button", /^Courses/).click();

    await servers.reply({ kind: "text", text: "Count the overlap." });
    await quiz.role("button", "Help me understand this").click();
    await lastTurn.shows("Count the overlap.");
    expect(await lastPrompt()).toContain(LESSON);
    expect(hotspots(await lastPrompt())).toContain(`• [missed] ${QUORUMS} (`);

    // A new chat is no tutor, and knows it all the same.
    await window.role("button", "Ask about this course").click();
    await chat.role("article", "Turn").disappears();
    expect(await chat.role("switch", "Tutor").attribute("aria-checked")).toBe("false");
    expect(hotspots(await ask("what should I read?"))).toContain(`• [missed] ${QUORUMS} (`);
    await chat.role("switch", "Tutor").click();
    await chat.css("[role=switch][aria-checked=true]").appears();
    expect(await ask("And now?")).toContain("You are tutoring this student.");

    // A deadline that moves nudges again, and one click practises what was missed.
    await servers.commit("ds300/labs", { "lab4/README.md": LAB.replace(inDays(2), inDays(1)) });
    await window.role("button", "Sync now").click();
    const nudge = window.role("listitem", /^Due soon/).containing("not started, and rests on 1 idea you missed.");
    await callTool("quiz", {
      ...QUIZ,
      question: "Can two majorities of four be disjoint?",
      correct: "No",
      wrong: ["Yes"],
    });
    await nudge.role("button", "Practise").click();
    await quiz.role("button", "No").click();
    await readiness.shows("You know 1 of its 2 ideas; 1 not tested yet.");
    await window.role("region", "Progress").shows(/Predicted recall at the exam on .*: \d+%/);
  },
);

journey("a lesson's first message waits in the composer until the vault is unlocked", async ({ lectern, servers }) => {
  const { window, message, lastTurn, unlock } = student(lectern, servers);
  await setUpCourse(lectern, servers);
  const env = { ...lectern.environment, LECTERN_PASSPHRASE: "for the lesson" };
  execFileSync(binary("lectern"), ["model", "key"], { env, input: "the-model-key" });
  await lectern.open();

  await window.role("button", /^Courses/).click();
  await window.role("button", "DS300").click();
  await window.role("button", "Map its ideas").click();
  await window.role("dialog", "Unlock your credentials").appears();
  expect(await servers.requests()).toEqual([]);
  await unlock("for the lesson");
  await lastTurn.shows(/propose the concepts.*This is the test model's answer/s);
  await expect.poll(() => message.read()).not.toContain("propose the concepts");
});

journey("the Knowledge view shows evidence, takes corrections, exports and erases", async ({ lectern }) => {
  const { window } = lectern;
  const [given, exported] = [join(lectern.folder, "given.json"), join(lectern.folder, "exported.json")];
  const node = (id: string, statement: string, course?: string) => ({ id, statement, kind: "truth", course });
  await writeFile(
    given,
    JSON.stringify({
      nodes: [node("a", QUORUMS, "DS300"), node('"b"', "Majorities overlap", "DS300"), node("c", "Paxos is fast")],
      edges: [{ from: '"b"', to: "c", type: "requires" }],
      events: [{ node: '"b"', kind: "missed", at: "2020-02-01T10:00:00Z", question: "Can both halves decide?" }],
    }),
  );
  await lectern.open();
  await window.role("button", "Knowledge").click();
  await lectern.willChoose(given);
  await window.role("button", "Import a ledger…").click();

  const panel = window.role("region", "Concept");
  const change = async (item: string) => {
    await panel.role("button", "Change this concept").click();
    await window.role("menuitem", item).click();
  };
  await window.role("button", "Missed Majorities overlap").type(Key.ENTER);
  await panel.role("list", "Evidence").shows(/Wrong.*Can both halves decide\?/s);
  expect(await lectern.accessibilityFaults()).toEqual([]);
  await change("Merge into another…");
  await window.role("dialog", "Merge into another concept").role("button", new RegExp(QUORUMS)).click();
  await window.role("button", `Missed ${QUORUMS}`).appears();

  await panel
    .role("list", "Needed for")
    .role("button", /Paxos is fast/)
    .click();
  await panel.role("heading", "Paxos is fast").appears();
  await panel.role("button", "Correct…").click();
  await window.role("textbox", "Statement").fill("Paxos is safe");
  await window.press(Key.ENTER);
  await window.role("button", "Not asked Paxos is safe").appears();
  expect(await lectern.cli("learner", "context")).toContain(`\n${QUORUMS} → Paxos is safe\n`);

  await change("Delete");
  await window.role("button", "Not asked Paxos is safe").disappears();
  await window.role("listitem").containing("Deleted the concept").role("button", "Undo").click();
  await window.role("button", "Not asked Paxos is safe").appears();
  await window.role("button", "Course: All courses").click();
  await window.role("menuitemcheckbox", "DS300").click();
  await window.role("button", "Not asked Paxos is safe").disappears();

  await lectern.restart({ theme: "dark" });
  await window.role("button", /^Knowledge ?1 due for review/).click();
  await window.role("radio", "Review").click();
  await window.role("region", "Due today").role("button", new RegExp(QUORUMS)).click();
  await panel.role("list", "Your corrections").appears();
  expect(await lectern.accessibilityFaults()).toEqual([]);
  await panel.role("button", "I know this").click();
  await window.role("region", "Due today").shows("Nothing is due today.");

  await lectern.willChoose(exported);
  await window.role("button", "Import, export or erase").click();
  await window.role("menuitem", "Export…").click();
  await window.text("Exported your knowledge graph").appears();
  expect(JSON.parse(await readFile(exported, "utf8"))).toEqual(JSON.parse(await lectern.cli("learner", "export")));
  await window.role("button", "Import, export or erase").click();
  await window.role("menuitem", "Erase everything…").click();
  await window.role("alertdialog").role("button", "Erase").click();
  await window.text("What you understand will show here").appears();
  expect(await lectern.cli("learner", "context")).toBe("");
});
