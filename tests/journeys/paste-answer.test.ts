import { expect, journey, Key, PATIENCE_MS } from "./harness";
import { block, LABS, PAXOS, student } from "./steps";

journey(
  "a copied question waits across a restart, and its answer leaves the next alone",
  async ({ lectern, servers }) => {
    const { window, chat, message, lastTurn, startWith } = student(lectern, servers);
    const node = window.role("group", /^Chat /);
    await startWith("labs", LABS);
    await message.type("Explain @git:labs:src/paxos.py to me");
    await chat.role("button", "Copy prompt").click();
    await lastTurn.shows(/Explain.*Waiting for its answer/s);
    await node.shows("1 answer to paste");
    await message.shows("Ask a question…");
    await window.press("What is a term?");
    const id = await node.attribute("data-id");
    await expect.poll(() => lectern.core("drafts", { chat: id })).toMatchObject([{ text: "What is a term?" }]);

    await lectern.restart();
    await lastTurn.role("button", "Copy again").click();
    await expect.poll(() => lectern.clipboard()).toContain(block("labs/src/paxos.py", PAXOS));
    await lastTurn.role("button", "Paste answer").click();
    const dialog = window.role("dialog", "Paste the answer");
    const answer = dialog.role("textbox", "Answer");
    await answer.type(Key.chord(Key.CONTROL, "v"));
    await answer.shows("End of file");
    await dialog.role("button", "Add to the thread").click();
    await dialog.role("alert").shows("That is the prompt itself.");
    await answer.fill('It compares [labs/src/paxos.py: "ballot >= promised"].');
    await dialog.role("button", "Add to the thread").click();

    await lastTurn.role("button", "paxos.py:2").appears();
    await lastTurn.shows(/^Explain/);
    await node.shows(/It compares.*1 turn\s*$/s);
    await chat.css("[aria-label=Message]:focus").shows("What is a term?");
    expect(await chat.role("article", "Turn").count()).toBe(1);
  },
);

journey("of two questions that wait, one is discarded and one goes to a model", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, startWith, setUpModel, lastPrompt } = student(lectern, servers);
  const turns = chat.role("article", "Turn");
  await startWith("labs", LABS);
  await setUpModel();
  for (const question of ["Who is Lamport?", "What is a ballot?"]) {
    await message.type(question);
    await chat.role("button", "Copy prompt").click();
    await lastTurn.shows(question);
    await message.shows("Ask a question…");
  }
  await window.role("group", /^Chat /).shows("2 answers to paste");

  await turns.nth(0).role("button", "Discard").click();
  await turns.containing("Lamport").disappears();
  await servers.reply({ kind: "text", text: "A round's number." });
  await lastTurn.role("button", "Ask the model").click();
  await lastTurn.shows(/2 \/ 2.*A round's number\./s);
  expect(await lastPrompt()).not.toContain("Lamport");
});

journey("a prompt is copied even if it arrives after the click's gesture has expired", async ({ lectern, servers }) => {
  const { chat, message, startWith } = student(lectern, servers);
  await startWith("labs", LABS);
  await message.type("Explain @git:labs:src/paxos.py to me");
  // Commands reach the core through `fetch`. Each reply is held back for as long as the gesture lasts.
  await lectern.driver.executeScript(`
    const send = window.fetch;
    window.fetch = async (...request) => {
      if (String(request[0]).endsWith("/copy_text")) window.copiedInGesture = navigator.userActivation.isActive;
      const reply = await send(...request);
      while (navigator.userActivation.isActive) await new Promise((wake) => setTimeout(wake, 50));
      return reply;
    };`);
  await chat.role("button", "Copy prompt").click();
  await expect.poll(() => lectern.clipboard(), { timeout: PATIENCE_MS }).toContain(block("labs/src/paxos.py", PAXOS));
  expect(await lectern.driver.executeScript("return window.copiedInGesture")).toBe(false);
});
