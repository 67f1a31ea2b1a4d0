import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { COURSE, coursesView, HAND_IN } from "./course";
import { expect, journey } from "./harness";
import { student } from "./steps";

journey("a tracked node's filter is its course's, and the course outlives the node", async ({ lectern, servers }) => {
  const { window, chat, repo, startWith, setUpModel, ask } = student(lectern, servers);
  const { deadline, open } = coursesView(lectern, servers);
  await startWith("ds300", COURSE);
  await setUpModel();
  await repo("ds300").role("button", "Track…").click();
  await window.role("dialog", "Track as a course").role("button", "Track").click();
  await deadline(/Exercise 3/).appears();
  await window.role("button", "Canvas").click();
  await repo("ds300").shows("Shared with DS300");
  expect(await chat.css(".attachment").count()).toBe(1);
  expect(await lectern.accessibilityFaults()).toEqual([]);
  expect(await ask("What do I hand in for exercise 3?")).toContain(HAND_IN);

  const rules = join(lectern.folder, "rules");
  await writeFile(rules, "!exercise3/\n");
  await lectern.cli("repo", "filter", "ds300", "--rules", rules);
  await repo("ds300").shows(/5 of 7 files/);
  const prompt = await ask("Which deadlines are coming, and what goes in for exercise 3?");
  expect(prompt).toContain("Exercise 2: Paxos");
  expect(prompt).not.toMatch(/Raft|raft\.py/);

  await repo("ds300").role("button", "More actions").click();
  await window.role("menuitem", /^Delete/).click();
  await repo("ds300").disappears();
  await open();
  await deadline(/Exercise 3/).appears();
});

journey("a chat's switch decides whether the model hears of the courses", async ({ lectern, servers }) => {
  const { window, chat, startWith, setUpModel, ask } = student(lectern, servers);
  await servers.commit("ds300/course", COURSE);
  await startWith("recipes", { "pancakes.md": "Flour, eggs and milk.\n" });
  await lectern.cli("repo", "add", servers.url("ds300/course"));
  await lectern.cli("course", "add", "DS300", "--repo", "course", "--role", "assignments");
  await lectern.cli("course", "sync");
  await setUpModel();
  async function choose(name: string) {
    await chat.role("button", /^About me/).click();
    await window.role("menuitemradio", new RegExp(`^${name}`)).click();
    await chat.role("button", `About me: ${name}`).appears();
  }

  expect(await ask("How thin should the pancake batter be?")).not.toContain("DS300");
  expect(await ask("Which deadlines are coming?")).toContain("DS300");
  await choose("Off");
  expect(await ask("Which exams are coming?")).not.toContain("DS300");
  await choose("On");
  expect(await ask("How hot should the frying pan be?")).toContain("DS300");
});
