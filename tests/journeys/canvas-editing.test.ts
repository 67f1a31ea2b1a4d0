import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, journey, Key } from "./harness";
import { LABS, student } from "./steps";

const ctrl = (...keys: string[]) => Key.chord(Key.CONTROL, ...keys);

journey("a deleted chat comes back with its thread, also after a restart", async ({ lectern, servers }) => {
  const { window, chat, lastTurn, startWith, setUpModel, ask } = student(lectern, servers);
  await startWith("labs", LABS);
  await setUpModel();
  await ask("What is a quorum?");
  const node = window.role("group", "Chat What is a quorum?");

  await node.css("header strong").click();
  await window.press(Key.DELETE);
  await node.disappears();
  await chat.disappears();
  await lectern.restart();
  await window.role("button", "Undo: Delete 1 node").appears();
  await window.press(ctrl("z"));
  await node.shows("1 turn");
  await window.role("button", /^Detach labs from/).appears();

  await window.role("button", "Redo: Delete 1 node").click();
  await node.disappears();
  await window.press(ctrl("p"));
  await window.role("combobox", "Command palette").type("restore", Key.ENTER);
  await window.role("option", /^What is a quorum\?/).click();
  await lastTurn.shows("Answer 1.");
  expect(await ask("And why?")).toContain("Answer 1.");
});

journey("a note is written, sized, attached and sent", async ({ lectern, servers }) => {
  const { window, setUpModel, ask } = student(lectern, servers);
  await lectern.open();
  await setUpModel();
  await window.role("button", "Start with a chat").click();
  const chatNode = window.role("group", /^Chat /);
  const { x, y } = await chatNode.centre();

  await window.doubleClick({ x: x + 20, y: y + 160 });
  await window.role("textbox", "Note's text").type("# Rules", Key.ENTER, "Answer in **Danish**.", Key.ESCAPE);
  const note = window.role("group", "Note Rules");
  await note.role("heading", "Rules").appears();
  await note.rightClick();
  await window.role("menuitem", "Colour").click();
  await window.role("menuitemcheckbox", "Green").click();
  await note.css("[data-colored=true]").appears();

  const width = async () => (await (await note.element()).getRect()).width;
  const [before, corner] = [await width(), await note.css(".handle.bottom.left").centre()];
  await window.drag(corner, { x: corner.x + 64, y: corner.y - 32 });
  await expect.poll(width).toBeLessThan(before);
  await window.role("button", "Undo: Resize note").click();
  await expect.poll(width).toBe(before);

  await note.role("img", "Drag to a chat or a note").dragTo(chatNode.role("img", "Attachments"));
  await window.role("button", /^Detach Rules from/).appears();
  expect(await ask("Hello")).toContain("# Rules\nAnswer in **Danish**.");
});

journey("a marquee's nodes are copied with their edge, tidied and undone", async ({ lectern, servers }) => {
  const { window, chat, repo, startWith } = student(lectern, servers);
  await startWith("labs", LABS);
  await chat.role("button", "Close the chat").click();
  await window.role("button", "Fit all nodes").click();
  const [first, talk] = [await repo("labs").centre(), await window.role("group", /^Chat /).centre()];
  await servers.fault("silent");

  await window.drag({ x: talk.x + 160, y: first.y + 60 }, { x: first.x, y: talk.y });
  await expect.poll(() => window.css(".react-flow__node.selected").count()).toBe(2);
  await window.press(ctrl("c"));
  await expect.poll(() => lectern.clipboard()).toBe(`${servers.url("course/labs")}\n\nNew chat`);
  await window.press(ctrl("v"));
  await repo("labs-2").shows(/Pulled.*4 of 5 files/s);
  await window.role("button", /^Detach labs-2 from/).appears();

  const place = () => repo("labs-2").attribute("style");
  await window.press(Key.ESCAPE);
  await window.css(".react-flow__node.selected").disappears();
  const pasted = await place();
  await window.role("button", "Tidy layout").click();
  await expect.poll(place).not.toBe(pasted);
  await window.role("button", "Undo: Tidy").click();
  await expect.poll(place).toBe(pasted);
  await window.press(ctrl("z"));
  await repo("labs-2").disappears();
  await repo("labs").shows("Pulled");
});

journey("a dropped folder, the context menu and pasted text each add their node", async ({ lectern, servers }) => {
  const { window, message, repo } = student(lectern, servers);
  const folder = join(lectern.folder, "thesis");
  await mkdir(folder);
  await writeFile(join(folder, "draft.md"), "# Draft\n");
  await lectern.open();
  await window.role("textbox", "Paste a repository URL").appears();

  await lectern.dragIn("enter", [folder], { x: 600, y: 300 });
  await window.text("Drop a folder to ask about it").appears();
  await lectern.dragIn("drop", [folder], { x: 600, y: 300 });
  await repo("thesis").shows(/Pulled.*1 file/s);

  await message.type("Ask the supervisor");
  await window.press(ctrl("a"));
  await window.press(ctrl("x"));
  await repo("thesis").text("Pulled").click();
  await window.press(ctrl("v"));
  await window.role("group", "Note Ask the supervisor").appears();
  await window.css(".react-flow__node-note:focus").appears();

  await window.rightClick({ x: 220, y: 90 });
  await window.role("menuitem", "Add chat").click();
  await expect.poll(() => window.role("group", /^Chat /).count()).toBe(2);
});

journey("nodes snap, nudge, pan with Space, and move to another canvas", async ({ lectern }) => {
  const { window } = lectern;
  const note = (title: string) => window.role("group", `Note ${title}`);
  const place = async () => /translate\((.*?)\)/.exec((await note("One").attribute("style")) ?? "")?.[1];
  const hold = (key: string) => lectern.driver.actions().keyDown(key).perform();
  const letGo = (key: string) => lectern.driver.actions().keyUp(key).perform();
  await lectern.open();
  await window.role("button", "Open an empty canvas").click();
  await lectern.core("add_note_node", { at: { x: 96, y: 96 }, text: "One" });
  await lectern.core("add_note_node", { at: { x: 496, y: 96 }, text: "Two" });

  const start = await note("One").centre();
  await note("One").dragTo({ x: start.x + 3, y: start.y + 115 });
  await expect.poll(place).toBe("96px, 192px");
  await note("One").type(Key.ARROW_RIGHT);
  await expect.poll(place).toBe("112px, 192px");

  const before = await note("Two").centre();
  await hold(Key.SPACE);
  await window.drag({ x: 700, y: 500 }, { x: 740, y: 580 });
  await letGo(Key.SPACE);
  expect(await note("Two").centre()).toEqual({ x: before.x + 40, y: before.y + 80 });

  await note("Two").rightClick();
  await window.role("menuitem", "Fit to text").click();
  await expect.poll(() => note("Two").attribute("style")).toContain("height: 48px");
  await note("Two").role("button", "More actions").click();
  await window.role("menuitem", "Edit").click();
  await note("Two").css(".cm-content:focus").type("fold", Key.ESCAPE);
  await note("Twofold").css(".markdown").appears();

  await note("Twofold").type(Key.chord(Key.CONTROL, "a"));
  await expect.poll(() => window.css(".react-flow__node.selected").count()).toBe(2);
  await window.press(ctrl("x"));
  await window.text("An empty canvas").appears();
  await window.press(ctrl("t"));
  await window.css("input:focus").type("Elsewhere", Key.ENTER);
  await window.role("heading", "Elsewhere").appears();
  await window.css(".canvas:focus").appears();
  await window.press(ctrl("v"));
  await note("One").appears();
  await note("Twofold").appears();
});
