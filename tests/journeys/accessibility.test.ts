// Also leaves a picture of each view in `<target>/journeys/views/`.

import { join } from "node:path";

import { expect, journey, Key, SCREENSHOTS } from "./harness";
import { LABS, student } from "./steps";

const LONG_NAME = "DAT520 Distributed Systems, spring term: labs, lecture notes and exam preparation";
const NOTE = "## Before the exam\n\n- Read `paxos.py` again\n- Ask about [leases](http://127.0.0.1/leases)";
const ANSWER = `A **quorum** is $\\lfloor n/2 \\rfloor + 1$ nodes [labs/src/paxos.py: "ballot >= promised"].

\`\`\`python
def quorum(n):  # a majority
    return n // 2 + 1
\`\`\`

| Nodes | Quorum |
|---|---|
| 5 | 3 |`;

const LOOKS = [
  { theme: "light", size: { width: 1280, height: 720 } },
  { theme: "dark", size: { width: 1920, height: 1080 } },
] as const;

for (const look of LOOKS) {
  journey(`axe-core finds no serious fault in the ${look.theme}`, async ({ lectern, servers }) => {
    const { window, chat, message, lastTurn, repo } = student(lectern, servers);
    const dialog = window.role("dialog");
    async function audit(view: string) {
      await lectern.screenshot(join(SCREENSHOTS, "views", `${view}-${look.theme}.png`));
      expect.soft(await lectern.accessibilityFaults(), view).toEqual([]);
    }
    async function auditAndClose(view: string, role = "dialog") {
      await window.role(role).appears();
      await audit(view);
      await window.press(Key.ESCAPE);
      await window.role(role).disappears();
    }

    await servers.commit("course/labs", LABS);
    await lectern.cli("host", "trust", servers.gitHost);
    await lectern.cli("model", "set", "--base-url", servers.modelUrl, "--model", "tutor", "--window", "128000");
    await lectern.open(look);
    await window.role("textbox", "Paste a repository URL").appears();
    await audit("start");

    await window.role("button", "New canvas").click();
    await window.css("input:focus").type(LONG_NAME, Key.ENTER);
    await window.role("button", LONG_NAME).appears();
    await audit("empty-canvas");

    const note = await lectern.core("add_note_node", { at: { x: 0, y: 480 }, text: NOTE });
    await lectern.core("edit_note", { note, edit: { field: "color", value: "3" } });
    const started = await lectern.core<{ chat: string }>("start", {
      url: servers.url("course/labs"),
      at: { x: 0, y: 0 },
    });
    await lectern.core("attach", { source: note, target: started.chat });
    await repo("labs").shows(/Pulled.*tokens/s);
    await window
      .role("group", /^Chat /)
      .text(/^No messages yet/)
      .click();
    await message.appears();
    await audit("empty-chat");

    await servers.reply({ kind: "text", text: ANSWER });
    await message.type("How large is a quorum in @git:labs:src/paxos.py and why must any two overlap?", Key.ENTER);
    await lastTurn.role("button", /^paxos\.py:/).appears();
    await chat.role("button", "Send").appears();
    await window.role("button", "Fit all nodes").click();
    await audit("canvas-and-chat");

    await lastTurn.role("button", /^paxos\.py:/).click();
    await auditAndClose("citation");
    await lastTurn.role("button", /^1 file · /).click();
    await dialog.role("textbox", "Messages").appears();
    await auditAndClose("what-was-sent");
    await repo("labs").role("button", "Filter files").click();
    await dialog.role("treeitem").appears();
    await auditAndClose("filter");
    await window
      .role("group", /^Note /)
      .role("heading")
      .rightClick();
    await auditAndClose("node-menu", "menu");

    await window.role("button", "Commands").click();
    await auditAndClose("palette");
    await window.role("button", "Search chats").click();
    await audit("empty-search");
    await dialog.role("combobox").type("quorum");
    await dialog.role("option").appears();
    await auditAndClose("search");
    await window.press(Key.chord(Key.CONTROL, "/"));
    await auditAndClose("shortcuts");

    await lastTurn.role("button", /^Branch/).click();
    await window.css(".branch-arrow").appears();
    await chat.role("button", "Close the chat").click();
    const broken = await lectern.core("add_repo_node", { at: { x: 400, y: 320 } });
    await lectern.core("edit_repo", { repo: broken, edit: { field: "url", value: "not an address" } });
    await window.role("button", "Toggle the sidebar").click();
    await lectern.core("add_repo_node", { at: { x: 760, y: 0 } });
    await repo("repo-2").appears();
    await window.role("button", "Tidy layout").click();
    await window.role("button", "Undo: Tidy").appears();
    await repo("repo-2").role("button", "More actions").click();
    await window.role("menuitem", "Delete").click();
    await window.role("button", "Undo").appears();
    await audit("error-and-toast");

    await window.role("button", "Settings").click();
    await window.role("region", "Storage").shows("labs");
    await audit("settings");
  });
}
