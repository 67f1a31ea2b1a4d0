import { readdir, readFile, rm, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, journey, Key, SCREENSHOTS } from "./harness";
import { LABS, student } from "./steps";

/** The files below a folder that hold a word. */
async function holders(folder: string, word: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const contents = await Promise.all(files.map((file) => readFile(file).catch(() => Buffer.of())));
  return files.filter((_, at) => contents[at]?.includes(word));
}

journey("a damaged database is offered its backup, and the window goes on", async ({ lectern, servers }) => {
  const { window, lastTurn, repo, startWith, setUpModel, ask } = student(lectern, servers);
  await startWith("labs", LABS);
  await setUpModel();
  await ask("What is a quorum?");
  await lectern.cli("storage", "backup");
  await lectern.quit();
  await rm(join(lectern.home, "lectern.db-wal"), { force: true });
  await truncate(join(lectern.home, "lectern.db"), 100_000);

  await lectern.open();
  await window.role("alert").shows(/lectern\.db is damaged.*backup was made just now/s);
  await lectern.screenshot(join(SCREENSHOTS, "damage.png"));
  expect(await lectern.accessibilityFaults()).toEqual([]);
  await window.role("button", "Put back the backup").click();

  await repo("labs").shows("Pulled");
  await lastTurn.shows("What is a quorum?");
  await window.role("button", "Settings").click();
  await window.role("list", "Disk use").shows(/Backups.*Damaged database/s);
  await lectern.cli("host", "trust", "git.example.org");
  await window.text("git.example.org").appears();
});

journey("with no backup the window starts afresh, and the last copy is kept", async ({ lectern, servers }) => {
  const { window, repo } = student(lectern, servers);
  await servers.commit("course/labs", LABS);
  await lectern.cli("host", "trust", servers.gitHost);
  await lectern.cli("repo", "add", servers.url("course/labs"));
  await servers.git("course/labs", "branch", "--move", "next-term");
  await rm(join(lectern.home, "backups"), { recursive: true });
  await writeFile(join(lectern.home, "lectern.db"), "");

  await lectern.open();
  await window.role("alert").shows("There is no sound backup.");
  await window.role("button", "Start afresh…").click();
  await window.role("alertdialog").role("button", "Start afresh").click();

  await window.role("button", "Settings").click();
  await lectern.cli("host", "trust", servers.gitHost);
  await window.role("button", "Clean up now").click();
  await window.role("list", "Disk use").shows(/labs.*may be the last copy.*no branch named/s);
  await lectern.screenshot(join(SCREENSHOTS, "last-copy.png"));
  await window.role("button", "Free up the clone of labs").click();
  await window.role("alertdialog", "This may be the last copy of labs").role("button", "Keep it").click();
  await window.role("button", "Add labs again").click();
  await repo("labs").shows("Pulled");
});

journey("a deleted chat and a note are erased for good, after a confirmation", async ({ lectern, servers }) => {
  const { window, startWith, setUpModel, ask } = student(lectern, servers);
  await startWith("labs", LABS);
  await setUpModel();
  await ask("Is xylophonist my password?");
  await lectern.cli("storage", "backup");
  const { hits } = await lectern.core<{ hits: { chat: string }[] }>("search_chats", { query: "xylophonist" });
  const note = await lectern.core<string>("add_note_node", { at: { x: 0, y: 400 }, text: "Dear diary" });
  await lectern.core("delete_nodes", { nodes: [hits[0]?.chat, note] });
  expect(await holders(lectern.home, "xylophonist")).not.toEqual([]);

  await window.press(Key.chord(Key.CONTROL, "p"));
  await window.role("combobox").type("erase", Key.ENTER);
  const row = window.role("option", /xylophonist/);
  await row.hover();
  await lectern.screenshot(join(SCREENSHOTS, "deleted.png"));
  expect(await lectern.accessibilityFaults()).toEqual([]);
  await row.css(".finder-erase").click();
  await window.role("button", "Keep it").click();
  await row.hover();
  await row.css(".finder-erase").click();
  await lectern.screenshot(join(SCREENSHOTS, "erase.png"));
  await window.role("alertdialog").role("button", "Erase").click();
  await window.role("option", /Dear diary/).appears();
  await row.disappears();
  expect(await holders(lectern.home, "xylophonist")).toEqual([]);

  await window.css("input:focus").type(Key.chord(Key.SHIFT, Key.DELETE));
  await window.role("alertdialog", /Dear diary/).appears();
  await window.press(Key.TAB);
  await window.press(Key.ENTER);
  await window.text("No canvas, chat or note has been deleted.").appears();
  expect(await holders(lectern.home, "Dear diary")).toEqual([]);
});
