// Takes the README's pictures. To renew them, copy `<target>/journeys/window-*.png` to `docs/images/`.

import { join } from "node:path";

import { expect, journey, Key, SCREENSHOTS } from "./harness";
import { ANSWER, LABS, LECTURES, QUESTION } from "./showcase";
import { student } from "./steps";

journey("a question draws on two repositories, and its answer cites both", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, repo, startWith, setUpModel } = student(lectern, servers);
  await servers.commit("course/lectures", LECTURES);
  await lectern.cli("search-model", "install");
  await startWith("labs", LABS);
  await lectern.restart({ size: { width: 1440, height: 900 } });
  await setUpModel();

  await window.role("button", "Add repository").click();
  await window
    .role("group", /^Repository /)
    .containing("Unpulled")
    .appears();
  await window.press(servers.url("course/lectures"), Key.ENTER);
  await repo("lectures").shows(/Pulled.*tokens/s);
  await chat.role("button", "Attach…").click();
  await window.role("menuitemcheckbox", "lectures").click();
  await chat.role("textbox", "Chat title").fill("Lab 4: Paxos");
  const chatTitle = window.role("group", /^Chat /).css("header strong");
  const { x, y } = await chatTitle.centre();
  await chatTitle.dragTo({ x: x + 80, y: y + 240 });
  await window.role("button", "Fit all nodes").click();

  await servers.reply({ kind: "text", text: ANSWER });
  await message.type(QUESTION, Key.ENTER);
  await lastTurn.role("button", /^acceptor\.go:/).appears();
  await lastTurn.role("button", /^07-paxos\.md:/).appears();
  expect(await lastTurn.role("button", /^Unverified/).count()).toBe(0);

  for (const theme of ["light", "dark"] as const) {
    await lectern.restart({ theme });
    await lastTurn.role("button", /^acceptor\.go:/).appears();
    await chat.role("list", "Tokens by section").shows(/History [1-9]/);
    // The pictures show a host such as a course would have, in place of the test server's port.
    await lectern.driver.executeScript(
      `for (const field of document.querySelectorAll("[name=url]")) field.value = field.value.replace(...arguments)`,
      `http://${servers.gitHost}/course`,
      "https://git.example.edu/ds300",
    );
    await lectern.screenshot(join(SCREENSHOTS, `window-${theme}.png`));
  }
});
