import { expect, journey, Key, type Lectern } from "./harness";
import { LABS, student } from "./steps";

const ctrl = (...keys: string[]) => Key.chord(Key.CONTROL, ...keys);

const EDITING_KEYS = [
  Key.BACK_SPACE,
  Key.DELETE,
  ...["d", "x", "v", "z", "y", "a"].map((key) => ctrl(key)),
  Key.BACK_SPACE,
];

/** Runs in the page. Lists from now on the commands that edit a canvas, which a key sends before its press is over. */
const WATCH_EDITS = `
  const { fetch } = window;
  window.edits = [];
  window.fetch = (url, options) => {
    const name = /"name":"(delete_nodes|detach_all|copy_nodes|paste_text|undo|redo)"/.exec(options?.body)?.[1];
    if (name) window.edits.push(name);
    return fetch(url, options);
  };
`;

const edits = (lectern: Lectern) => lectern.driver.executeScript<string[]>("return window.edits");

journey("editing keys leave the canvas alone after a click anywhere else", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, startWith, setUpModel, ask } = student(lectern, servers);
  const node = window.role("group", /^Chat /);
  await startWith("labs", LABS);
  await setUpModel();
  await ask("What is a quorum?");
  await servers.reply({ kind: "held", first: "A ballot rises", rest: " for ever." });
  await message.type("And a ballot?", Key.ENTER);
  await lastTurn.shows("A ballot rises");
  await lectern.driver.executeScript(WATCH_EDITS);

  const places: Record<string, () => Promise<void>> = {
    async Stop() {
      await chat.role("button", "Stop").click();
      await lastTurn.shows("You stopped this answer.");
    },
    async "the blank strip in the message box"() {
      const { x, y, height } = await (await chat.css(".composer-model").element()).getRect();
      await window.clickAt({ x: Math.round(x + 2), y: Math.round(y + height / 2) });
      await chat.css("[aria-label=Message]:focus").appears();
    },
    "the thread": () => lastTurn.text("And a ballot?").click(),
    "the meter": () => chat.role("list", "Tokens by section").click(),
    "the chat's edge": () => chat.role("separator", "Width of the chat").click(),
    "the sidebar": () => window.role("heading", "Canvases").click(),
    "the open canvas's row": () => window.role("list", "Canvases").role("button", "Canvas").click(),
    async "a dialog that closed"() {
      await chat.role("button", "Inspect").click();
      await window.role("dialog").role("button", "Close").click();
      await window.role("dialog").disappears();
    },
  };
  for (const [place, click] of Object.entries(places)) {
    await node.css("header strong").click();
    await window.press(ctrl("c"));
    await expect.poll(() => lectern.clipboard()).toBe("What is a quorum?");
    await click();
    for (const key of EDITING_KEYS) await window.press(key);
    expect(await edits(lectern), place).toEqual([]);
    expect(await window.css(".react-flow__node.selected").count(), place).toBe(1);
  }

  await node.css("header strong").click();
  await window.press(Key.BACK_SPACE);
  await node.disappears();
  expect(await edits(lectern)).toEqual(["delete_nodes"]);
});

journey("an undo says what it removed, and a chat is restored with its repository", async ({ lectern, servers }) => {
  const { window, lastTurn, repo, startWith, setUpModel, ask } = student(lectern, servers);
  const node = window.role("group", /^Chat /);
  const attached = window.role("button", /^Detach labs from/);
  await startWith("labs", LABS);
  await setUpModel();
  await ask("What is a quorum?");

  await node.css("header strong").click();
  await window.press(ctrl("z"));
  await node.disappears();
  await window.role("region", /Notifications/).shows("Undo removed “What is a quorum?” and “labs”");
  await window.role("button", "Restore").click();
  await attached.appears();

  await node.css("header strong").click();
  await window.press(ctrl("a"));
  await expect.poll(() => window.css(".react-flow__node.selected").count()).toBe(2);
  await window.press(Key.BACK_SPACE);
  await window.text("An empty canvas").appears();
  await window.press(ctrl("p"));
  await window.role("combobox", "Command palette").type("restore", Key.ENTER);
  await window.role("option", /^What is a quorum\?/).click();
  await lastTurn.shows("Answer 1.");
  await repo("labs").shows("Pulled");
  await attached.appears();
});

journey("what was copied is pasted on the canvas that the sidebar has just opened", async ({ lectern }) => {
  const { window } = lectern;
  await lectern.open();
  await window.role("button", "Open an empty canvas").click();
  await lectern.core("add_canvas");
  await lectern.core("add_note_node", { at: { x: 96, y: 96 }, text: "One" });
  await window.role("group", "Note One").click();
  await window.press(ctrl("c"));
  await expect.poll(() => lectern.clipboard()).toBe("One");

  await window.role("list", "Canvases").role("button", "Canvas").click();
  await window.text("An empty canvas").appears();
  await window.press(ctrl("v"));
  await window.role("group", "Note One").appears();
});
