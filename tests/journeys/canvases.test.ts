import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, journey, Key } from "./harness";
import { block, LABS, PAXOS, student } from "./steps";

journey("canvases are named, duplicated, deleted and searched", async ({ lectern, servers }) => {
  const { window, lastTurn, chat, repo, startWith, setUpModel, ask } = student(lectern, servers);
  const list = window.role("list", "Canvases");
  const act = async (canvas: string, item: string) => {
    await list.role("button", `Actions for ${canvas}`).click();
    await window.role("menuitem", item).click();
  };
  await startWith("labs", LABS);
  await setUpModel();
  await ask("Who was Lamport?");
  await ask("What is a quorum?");

  await act("Canvas", "Rename canvas");
  await list.css("input:focus").type("DS300", Key.ENTER);
  await act("DS300", "Duplicate canvas");
  await list.css("[aria-current=page]").shows("DS300 copy");
  await repo("labs").shows("Pulled");
  await act("DS300 copy", "Delete canvas");
  await list.role("button", "DS300 copy").disappears();
  await window.role("button", "Undo").click();
  await list.css("[aria-current=page]").shows("DS300 copy");

  await window.role("button", "New canvas").click();
  await list.css("input:focus").type("ds300", Key.ENTER);
  await list.role("alert").shows("Another canvas is already called ds300.");
  await list.role("textbox").fill("Thesis");
  await window.press(Key.ENTER);
  await list.role("button", "Thesis").appears();
  await lectern.restart();
  await window.text("An empty canvas").appears();

  await window.role("button", "Search chats").click();
  await window.role("combobox", "Search all chats").type("lampo");
  await window.role("option", /Who was Lamport.*DS300/).appears();
  await window.press(Key.ENTER);
  await list.css("[aria-current=page]").shows(/^DS300\s*$/);
  await chat.role("article", "Turn").containing("Who was Lamport?").appears();
  await lastTurn.shows("What is a quorum?");
});

journey("an exported canvas is imported whole, and pulls only when asked", async ({ lectern, servers }) => {
  const { window, lastTurn, repo, startWith, setUpModel, ask } = student(lectern, servers);
  const file = join(lectern.folder, "Week 3.canvas");
  await startWith("labs", LABS);
  await setUpModel();
  await ask("Explain @git:labs:src/raft.py please");

  await lectern.willChoose(file);
  await window.role("button", "Actions for Canvas").click();
  await window.role("menuitem", "Export canvas…").click();
  await window.text("Exported “Canvas”").appears();
  const exported = await readFile(file, "utf8");
  expect(JSON.parse(exported)).toMatchObject({
    nodes: [{ type: "link", url: servers.url("course/labs") }, { type: "text" }],
    edges: [{ fromSide: "right", toSide: "left" }],
  });

  const cut = join(lectern.folder, "cut.canvas");
  await writeFile(cut, exported.slice(0, 200));
  await lectern.willChoose(cut);
  await window.role("button", "Import a canvas…").click();
  await window.text(/^Could not import cut\.canvas: it is not valid JSON/).appears();
  expect(await window.role("list", "Canvases").role("listitem").count()).toBe(1);

  await lectern.willChoose(file);
  await window.role("button", "Import a canvas…").click();
  await repo("labs").shows("Unpulled");
  await lectern.restart();
  await window.role("heading", "Week 3").appears();
  await repo("labs").shows("Unpulled");
  await window
    .role("group", /^Chat /)
    .text("1 turn")
    .click();
  await lastTurn.shows("Answer 1.");
  await repo("labs").role("button", "Pull").click();
  await repo("labs").shows(/Pulled.*tokens/s);
  const prompt = await ask("And @git:labs:src/paxos.py too");
  expect(prompt).toContain(block("labs/src/paxos.py", PAXOS));
  expect(prompt).toContain("Answer 1.");
});
