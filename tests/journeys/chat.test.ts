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

  const answer = await turns.nth(0).text("Answer 1.").centre();
  await turns
    .nth(0)
    .text("Answer 1.")
    .dragTo({ x: answer.x - 235, y: answer.y });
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

journey("a retry names its model when the chat's is another", async ({ lectern, servers }) => {
  const { window, lastTurn, startWith, ask } = student(lectern, servers);
  await addModels(lectern, servers, "swift", "tutor");
  await startWith("labs", LABS);
  await ask("What is a ballot?");

  await servers.reply({ kind: "cut", text: "A ballot is " });
  await lastTurn.role("button", "Regenerate with another model").click();
  await window.role("menuitem", "swift").click();
  await lastTurn.role("button", "Retry with tutor").appears();
  await servers.reply({ kind: "text", text: "A round's number." });
  await lastTurn.role("button", "Retry with swift").click();
  await lastTurn.shows("A round's number.");
  await lastTurn.role("button", "Regenerate with tutor").appears();
  expect((await servers.requests()).map(({ body }) => body.model)).toEqual(["tutor", "swift", "swift"]);
});

journey("two models answer side by side, and the chat goes on with one", async ({ lectern, servers }) => {
  const { window, chat, message, startWith, ask } = student(lectern, servers);
  const column = (model: string) => chat.role("region", `Answer of ${model}`);
  await addModels(lectern, servers, "swift", "tutor");
  await startWith("labs", LABS);

  await chat.role("button", "Instructions").click();
  await window.role("textbox", "Instructions").type("Be brief.");
  await window.role("button", "Save").click();
  // The meter gains a line for them, which moves the composer and any menu of its.
  await chat.shows("Of which: Chat instructions");
  await chat.role("button", "Compare models").click();
  await window.role("menuitemcheckbox", "swift").click();
  await chat.role("button", "Do not ask swift").appears();
  await servers.reply({ kind: "held", first: "Let me think", rest: " it over." + "\n\nMore.".repeat(40) }, "tutor");
  await servers.reply({ kind: "rate-limit", seconds: 4 }, "swift");
  await servers.reply({ kind: "text", text: "It compares ballots." }, "swift");
  await message.type("What does accept do?", Key.ENTER);
  await column("swift").shows("Trying again in");
  await column("swift").shows("It compares ballots.");
  await column("tutor").shows("Let me think");
  expect((await column("swift").centre()).y).toBe((await column("tutor").centre()).y);
  await servers.release();
  await column("tutor").role("button", "Regenerate").appears();
  const seen = "return arguments[0].getBoundingClientRect().top > 0";
  expect(await lectern.driver.executeScript(seen, await column("swift").element())).toBe(true);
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

journey("a turn that meets a spent quota is answered from elsewhere", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, startWith } = student(lectern, servers);
  await addModels(lectern, servers, "tutor");
  await startWith("labs", LABS);
  await servers.reply({ kind: "daily-quota" });
  await message.type("What is a ballot?", Key.ENTER);
  await lastTurn.role("button", "Copy prompt").click();
  await expect.poll(() => lectern.clipboard(), { timeout: PATIENCE_MS }).toMatch(/Message:\nWhat is a ballot\?$/);
  await chat.role("button", "Paste answer").click();
  await window.role("textbox", "Answer").type("A round's number.", Key.chord(Key.CONTROL, Key.ENTER));
  await lastTurn.shows(/2 \/ 2.*A round's number\./s);
  expect(await chat.role("article", "Turn").count()).toBe(1);
});

journey("killed in mid-stream, the app keeps the message, the answer and the draft", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, startWith } = student(lectern, servers);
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
  await window.css(".chat-node-message").click();
  await lastTurn.shows(/What is a ballot\?.*A ballot is a number that rises.*Interrupted/s);
  await message.shows("My next question");
  await servers.reply({ kind: "text", text: "A round's number." });
  await chat.role("button", "Retry").click();
  await lastTurn.shows("A round's number.");
});

journey("a long thread draws few turns, and scrolling back keeps the reader's place", async ({ lectern, servers }) => {
  const { chat, lastTurn, startWith } = student(lectern, servers);
  await startWith("labs", LABS);
  await lectern.driver.executeScript(`return (async () => {
    const call = (name, args) => window.__TAURI_INTERNALS__.invoke("call", { command: { name, args } });
    const { chat } = JSON.parse(localStorage.navigation).state;
    for (let n = 1; n <= 60; n++) {
      const draft = { text: "Question " + n, include_once: [], as_text: [] };
      await call("copy_prompt", { chat, draft });
      const { turn } = (await call("outline", { chat })).at(-1);
      await call("paste_answer", { chat, turn, answer: "Answer " + n + "." + "\\n\\nMore.".repeat(n % 5) });
    }
  })()`);
  await lectern.restart();
  await lastTurn.shows("Answer 60.");
  await chat.role("button", "36 earlier turns").appears();

  const thread = await chat.role("log", "Thread").element();
  const question = await chat.text("Question 38").element();
  const top = () => lectern.driver.executeScript<number>("return arguments[0].getBoundingClientRect().top", question);
  await chat.text("Answer 37.").appears();
  const placed = await lectern.driver.executeScript<number>(
    "arguments[0].dispatchEvent(new Event('wheel')); arguments[0].scrollTop = 200; return arguments[1].getBoundingClientRect().top",
    thread,
    question,
  );
  await chat.text("Answer 31.").appears();
  await expect.poll(async () => Math.abs((await top()) - placed)).toBeLessThan(2);
  expect(await chat.role("article", "Turn").count()).toBe(24);

  await chat.role("button", "Jump to the end").click();
  await lastTurn.shows("Answer 60.");
  await chat.role("button", "Jump to the end").disappears();
});
