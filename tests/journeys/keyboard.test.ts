import { expect, journey, Key } from "./harness";
import { block, LABS, PAXOS, student } from "./steps";

const ctrl = (...keys: string[]) => Key.chord(Key.CONTROL, ...keys);

journey("a whole ask takes the keyboard alone", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, repo, lastPrompt } = student(lectern, servers);
  await servers.commit("course/labs", LABS);
  await lectern.cli("host", "trust", servers.gitHost);
  await lectern.cli("model", "set", "--base-url", servers.modelUrl, "--model", "tutor", "--window", "128000");
  await lectern.open();

  /** Keys go to whatever has the focus, once that is what `selector` describes. */
  async function pressIn(selector: string, ...keys: string[]) {
    await window.css(`${selector}:focus`).appears();
    await window.press(...keys);
  }
  async function tabTo(selector: string) {
    for (let presses = 0; (await window.css(`${selector}:focus`).count()) === 0; presses++) {
      expect(presses, `Tab never reached ${selector}`).toBeLessThan(60);
      await window.press(Key.TAB);
    }
  }
  const MESSAGE = "[aria-label=Message]";

  await pressIn(".start input", servers.url("course/labs"), Key.ENTER);
  await repo("labs").shows(/Pulled.*tokens/s);

  // A note from the palette, attached through its menu.
  await pressIn(MESSAGE, ctrl("p"));
  await pressIn(".finder input", "add note", Key.ENTER);
  await pressIn(".note-editor .cm-content", "Be brief.", Key.ESCAPE);
  await window.role("group", "Note Be brief.").css(".markdown").appears();
  await tabTo(".note-node [aria-label='More actions']");
  await window.press(Key.ENTER);
  await pressIn("[role=menuitem]", "a");
  await pressIn("[role=menuitem][aria-haspopup]", Key.ARROW_RIGHT);
  await pressIn("[role=menuitemcheckbox]", Key.ENTER);
  await window.role("button", /^Detach Be brief\. from/).appears();

  // To the chat's node, into the chat, and a mention from its suggestions.
  await window.press(ctrl("g"));
  await pressIn(".react-flow__node-chat", Key.ENTER);
  await pressIn(MESSAGE, "Why does @git:labs:pax");
  await chat
    .role("option", /paxos\.py/)
    .nth(0)
    .shows(/^src\/paxos\.py/);
  await window.press(Key.ENTER);
  await servers.reply({ kind: "text", text: "It keeps its promise." });
  await message.css(".mention:not(.mention-broken)").shows("@git:labs:src/paxos.py");
  await window.press("accept?", Key.ENTER);
  await lastTurn.shows("It keeps its promise.");
  expect(await lastPrompt()).toContain(block("labs/src/paxos.py", PAXOS));
  expect(await lastPrompt()).toContain("Be brief.");

  await lastTurn.role("button", "Copy answer").appears();
  await window.press(ctrl("g"));
  await window.css(".react-flow__node-chat:focus").appears();
  await tabTo("[aria-label='Copy answer']");
  await window.press(Key.ENTER);
  await expect.poll(() => lectern.clipboard()).toBe("It keeps its promise.");

  await window.press(ctrl("/"));
  await window.role("dialog", "Keyboard shortcuts").shows(/Command palette\s+Ctrl\+P/);
  await window.press(Key.ESCAPE);
  await window.role("dialog").disappears();
  await window.press(ctrl("l"));
  await window.css(`${MESSAGE}:focus`).appears();
});

journey("Enter and Escape do nothing while an input method is composing", async ({ lectern, servers }) => {
  const { window, chat, message, startWith, setUpModel, ask } = student(lectern, servers);
  await startWith("labs", LABS);
  await setUpModel();

  /** WebDriver has no input method, so the page gets the two kinds of keydown that one causes. */
  async function pressWhileComposing(key: string) {
    for (const mark of [{ isComposing: true }, { keyCode: 229 }]) {
      const reached = await lectern.driver.executeScript<boolean>(
        `let reached = false;
        document.addEventListener("keydown", () => (reached = true), { capture: true, once: true });
        const event = new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...arguments[0] });
        document.activeElement.dispatchEvent(event);
        return reached || event.defaultPrevented;`,
        { key, ...mark },
      );
      expect(reached, `${key} with ${JSON.stringify(mark)} was handled`).toBe(false);
    }
  }

  await chat.role("button", "Instructions").click();
  const dialog = window.role("dialog", "Instructions for this chat");
  await dialog.role("textbox", "Instructions").type("Answer in");
  await pressWhileComposing("Escape");
  await window.press(" Japanese.", ctrl(Key.ENTER));
  await dialog.disappears();

  await message.type("What is");
  await pressWhileComposing("Enter");
  const prompt = await ask(" a ballot?");
  expect(prompt).toContain("Answer in Japanese.");
  expect(prompt).toContain("What is a ballot?");
  expect(await servers.requests()).toHaveLength(1);
});
