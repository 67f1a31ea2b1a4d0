import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, journey, Key, type Lectern, PATIENCE_MS, type Servers } from "./harness";
import { block, LABS, PAXOS, student } from "./steps";

/** The last one is the default. */
async function addModels(lectern: Lectern, servers: Servers, ...names: string[]) {
  for (const name of names) {
    await lectern.cli("model", "set", "--base-url", servers.modelUrl, "--model", name, "--window", "128000");
  }
}

journey("a message is edited, regenerated and branched from, and nothing is lost", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, startWith, ask } = student(lectern, servers);
  const turns = chat.role("article", "Turn");
  await addModels(lectern, servers, "tutor");
  await startWith("labs", LABS);
  await ask("What is a ballot?");
  await ask("And a quorom?");

  await message.type("Set aside");
  await lastTurn.role("button", "Edit and resend").click();
  await message.shows("And a quorom?");
  await servers.reply({ kind: "text", text: "A majority." });
  await message.fill("And a quorum?");
  await window.press(Key.ENTER);
  await lastTurn.shows(/2 \/ 2.*A majority\./s);
  await message.shows("Set aside");

  await servers.reply({ kind: "text", text: "More than half." });
  await lastTurn.role("button", "Regenerate").click();
  await lastTurn.shows(/3 \/ 3.*More than half\./s);
  await lastTurn.role("button", "Earlier version").click();
  await lastTurn.shows("A majority.");
  await window.press(Key.ENTER);
  await lastTurn.shows(/quorom.*1 \/ 3.*Answer 2\./s);

  await lectern.driver.executeScript(
    "getSelection().selectAllChildren(arguments[0])",
    await turns.nth(0).text("Answer 1.").element(),
  );
  await chat.role("button", "Ask in a branch").click();
  await chat.shows(/Branched from\s+What is a ballot\?/);
  await message.shows("> Answer 1.");
  const sent = await ask("Show me in @git:labs:src/paxos.py please");
  expect(sent).toContain("What is a ballot?\nAnswer 1.\n");
  expect(sent).toContain(block("labs/src/paxos.py", PAXOS));
  expect(sent).toContain("> Answer 1.\n\nShow me");
  expect(sent).not.toContain("quor");
  expect(await lectern.accessibilityFaults()).toEqual([]);

  await chat.role("button", "What is a ballot?").click();
  await lastTurn.shows("quorom");
  const path = join(lectern.folder, "chat.md");
  await lectern.willChoose(path);
  await chat.role("button", "Export as Markdown").click();
  await window.text("Chat exported").appears();
  expect(await readFile(path, "utf8")).toContain("> And a quorom?\n\n## tutor\n\nAnswer 2.");
});

journey("two models answer side by side, and the chat goes on with one", async ({ lectern, servers }) => {
  const { window, chat, message, startWith, ask } = student(lectern, servers);
  const column = (model: string) => chat.role("region", `Answer of ${model}`);
  await addModels(lectern, servers, "swift", "tutor");
  await startWith("labs", LABS);

  await chat.role("button", "Instructions").click();
  await window.role("textbox", "Instructions").type("Be brief.");
  await window.role("button", "Save").click();
  await chat.role("button", "Compare models").click();
  await window.role("menuitemcheckbox", "swift").click();
  await servers.reply({ kind: "held", first: "Let me think", rest: " it over." }, "tutor");
  await servers.reply({ kind: "rate-limit", seconds: 2 }, "swift");
  await servers.reply({ kind: "text", text: "It compares ballots." }, "swift");
  await message.type("What does accept do?", Key.ENTER);
  await column("swift").shows("Trying again in");
  await column("swift").shows("It compares ballots.");
  await column("tutor").shows("Let me think");
  expect((await column("swift").centre()).y).toBe((await column("tutor").centre()).y);
  await servers.release();
  await column("tutor").shows("Let me think it over.");
  expect(await lectern.accessibilityFaults()).toEqual([]);

  await column("swift").role("button", "Choose").click();
  await chat.role("button", "Model: swift").appears();
  const sent = await ask("Why?");
  expect(sent).toContain("Be brief.");
  expect(sent).toContain("It compares ballots.");
  expect(sent).not.toContain("Let me think");
  expect((await servers.requests()).at(-1)?.body.model).toBe("swift");
});

journey(
  "with no model, a prompt is copied, its answer pasted, and the thread goes on",
  async ({ lectern, servers }) => {
    const { window, chat, message, lastTurn, startWith } = student(lectern, servers);
    const copied = () => expect.poll(() => lectern.clipboard(), { timeout: PATIENCE_MS });
    await startWith("labs", LABS);
    await message.type("Explain @git:labs:src/paxos.py to me");
    await chat.role("button", "Copy prompt").click();
    await copied().toContain(block("labs/src/paxos.py", PAXOS));

    await chat.role("button", "Paste answer").click();
    const dialog = window.role("dialog", "Paste the answer");
    await dialog.role("textbox", "Answer").type('It needs \\(b \\ge p\\) [labs/src/paxos.py: "ballot >= promised"].');
    await dialog.role("button", "Add to the thread").click();
    await lastTurn.role("button", "paxos.py:2").appears();
    await lastTurn.css(".katex").appears();

    await message.type("Why not greater?");
    await chat.role("button", "Copy prompt").click();
    await copied().toMatch(/Earlier answer:\nIt needs.*Message:\nWhy not greater\?$/s);
    expect(await servers.requests()).toEqual([]);
  },
);

journey("killed in mid-stream, the app keeps the message, the answer and the draft", async ({ lectern, servers }) => {
  const { chat, message, lastTurn, startWith } = student(lectern, servers);
  await addModels(lectern, servers, "tutor");
  await startWith("labs", LABS);
  await servers.reply({ kind: "held", first: "A ballot is a number that rises", rest: " for ever." });
  await message.type("What is a ballot?", Key.ENTER);
  await lastTurn.shows("that rises");
  await message.type("My next question");
  // The promise is about what is a second old, so here a second has to pass.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  await lectern.quit("SIGKILL");

  await lectern.open();
  await student(lectern, servers).window.css(".chat-node-message").click();
  await lastTurn.shows(/What is a ballot\?.*A ballot is a number that rises.*Interrupted/s);
  await message.shows("My next question");
  await servers.reply({ kind: "text", text: "A round's number." });
  await chat.role("button", "Retry").click();
  await lastTurn.shows("A round's number.");
});
