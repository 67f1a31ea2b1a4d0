import { join } from "node:path";

import { expect, journey, SCREENSHOTS } from "./harness";
import { LABS, student } from "./steps";

const TOKEN = `ghp_${"x7Kq2Lm9Zr4T".repeat(3)}`;
const MASK = "<masked by Lectern: GitHub token>";

journey("a secret in a message is shown and masked, and one click sends it as typed", async ({ lectern, servers }) => {
  const { chat, message, lastTurn, startWith, setUpModel, ask, lastPrompt } = student(lectern, servers);
  const warning = chat.role("note").containing("in your message will be masked");
  await startWith("labs", LABS);
  await setUpModel();

  await message.type(`Why does ${TOKEN} give 401?`);
  await warning.shows("1 secret in your message will be masked: GitHub token.");
  await message.css(".composer-secret").shows(TOKEN);
  expect(await ask("")).toContain(`Why does ${MASK} give 401?`);
  await lastTurn.role("note").containing("Masked 1 secret in your message.").appears();
  await warning.disappears();

  await message.type('Is password = "Fjellvann77" strong enough?');
  await message.css(".composer-secret").shows("Fjellvann77");
  expect(await chat.role("note").containing("earlier turns").count()).toBe(0);
  await lectern.screenshot(join(SCREENSHOTS, "views", "composer-secret.png"));
  expect(await lectern.accessibilityFaults()).toEqual([]);
  await servers.reply({ kind: "text", text: "Make it longer." });
  await warning.role("button", "Send as typed").click();
  await lastTurn.shows("Make it longer.");
  await lastTurn.role("note").containing("went as typed").appears();
  expect(await lastPrompt()).toContain("Fjellvann77");
  expect(await lastPrompt()).not.toContain(TOKEN);

  await chat.role("button", "Send").appears();
  const next = await ask('And password = "Nordlys42"?');
  expect(next).toContain("Fjellvann77");
  expect(next).not.toContain("Nordlys42");

  await message.type(`Is ${TOKEN} well formed?`);
  await warning.role("button", "Copy as typed").click();
  await expect.poll(() => lectern.clipboard()).toContain(`Is ${TOKEN} well formed?`);
  expect(await lectern.clipboard()).not.toContain("Fjellvann77");
});
