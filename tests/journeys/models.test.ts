import { join } from "node:path";

import { expect, journey, Key, SCREENSHOTS, type Lectern } from "./harness";
import { LABS, student } from "./steps";

const KEY = "key-7Hq2Lm9Xc4";

async function audit(lectern: Lectern, name: string) {
  expect(await lectern.accessibilityFaults()).toEqual([]);
  await lectern.screenshot(join(SCREENSHOTS, `models-${name}.png`));
}

journey("a Gemini key is tested, a model is picked from its list, and it answers", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, startWith, choosePassphrase } = student(lectern, servers);
  const address = await servers.provider("gemini", KEY);
  await startWith("labs", LABS);
  await chat.role("button", "Set up a model").click();
  await window.role("button", "Add a provider…").appears();
  await audit(lectern, "none");
  await window.press(Key.ENTER);

  const adding = window.role("dialog", "Add a provider");
  expect(await adding.role("link", /free key/).attribute("href")).toBe("https://aistudio.google.com/apikey");
  await adding.role("textbox", "Address").fill(address);
  expect(await adding.role("textbox", "Address").read()).toBe(address);
  await adding.css("[name=key]").type("mistyped", Key.ENTER);
  await adding.role("alert").shows("refused the API key");
  await audit(lectern, "adding");
  await adding.css("[name=key]").fill(KEY);
  await window.press(Key.ENTER);
  await choosePassphrase();

  const list = window.role("dialog", "Models of Gemini");
  await list.role("option", /^Gemini Flash Latest/).shows("1M window");
  await list.css("input:focus").type(Key.ENTER);
  await list.shows("6 models · 1 added");
  await list.role("button", "Done").click();
  const gemini = window.role("group", "Gemini");
  await gemini.shows(/Key stored.*Gemini Flash Latest.*Default/s);
  await gemini.role("button", "Test").click();
  await gemini.shows("Connected, 6 models");
  expect(await lectern.driver.getPageSource()).not.toContain(KEY);

  await window.role("button", "Canvas").click();
  await message.type("What is a quorum?", Key.ENTER);
  await lastTurn.shows("This is the test model's answer.");
});

journey("a local Ollama is offered, and a long list is searched", async ({ lectern, servers }) => {
  const { window } = lectern;
  lectern.environment.LECTERN_OLLAMA_URL = await servers.provider("ollama");
  await lectern.cli("provider", "add", "openrouter", "--base-url", await servers.provider("openrouter"));
  await lectern.open({ theme: "dark" });
  await window.role("button", "Settings").click();
  await window.role("list", "Found on this computer").shows(/Ollama is running.*3 models/s);
  await audit(lectern, "offer");

  await window.role("button", "Add Ollama").click();
  await window.role("option", /^llama3.2/).click();
  await window.role("dialog").shows("1 added");
  await window.press(Key.ESCAPE);
  const [ollama, router] = [window.role("group", "Ollama"), window.role("group", "OpenRouter")];
  await ollama.shows(/llama3.2:3b.*16k window.*Default/s);
  await window.role("list", "Found on this computer").disappears();

  // The window can be raised as far as the model goes.
  await ollama.role("button", "Adjust llama3.2:3b").click();
  const adjusting = window.role("dialog", "llama3.2:3b");
  await adjusting.role("button", "Send a test message").click();
  await adjusting.shows("This is the test model's answer.");
  await adjusting.role("spinbutton", /Window size/).type("200000", Key.ENTER);
  await adjusting.role("alert").shows("at most 131,072");
  await audit(lectern, "adjusting");
  await adjusting.role("spinbutton", /Window size/).fill("32000");
  await window.press(Key.ENTER);
  await ollama.shows("32k window, set by you");

  await router.role("button", "Add models…").click();
  const list = window.role("dialog", "Models of OpenRouter");
  await list.shows("403 models");
  await list.css("input:focus").type("sonnet 4");
  await list.shows("1 of 403 models");
  await window.press(Key.ENTER);
  await list.shows("1 added");
  await list.css("input:focus").fill("free");
  await list.role("option", /Llama 3.3/).click();
  await list.shows("2 added");
  await list.css("input").fill("a");
  await audit(lectern, "list");
  await window.press(Key.ESCAPE);

  const sonnet = router.role("listitem").containing("Claude Sonnet");
  await sonnet.shows("$3.00 in, $15.00 out");
  await sonnet.role("button", "Make default").click();
  await ollama.role("button", "Make default").appears();
  await audit(lectern, "dark");

  await lectern.restart({ theme: "light" });
  await window.role("button", "Settings").click();
  await sonnet.role("button", "Default").appears();
  await audit(lectern, "light");
  await router.role("button", "Remove OpenRouter").click();
  await window.role("alertdialog").role("button", "Remove").click();
  await window.role("region", "Models").shows("No model is the default.");
});

journey("a server without a list is added all the same, and its model by name", async ({ lectern, servers }) => {
  const { window } = lectern;
  await lectern.open();
  await window.role("button", "Settings").click();
  await window.role("button", "Add a provider…").click();
  await window.role("radio", /^OpenAI-compatible/).click();
  await window.role("textbox", "Address").fill(`${servers.modelUrl}/unlisted`);
  await window.press(Key.ENTER);
  await window.role("button", "Add without a test").click();

  const list = window.role("dialog", /^Models of /);
  await list.role("alert").shows("HTTP 404");
  await audit(lectern, "no-list");
  await list.css("input").type("tutor", Key.ENTER);
  await list.shows("1 added");
  await list.role("button", "Done").click();
  await window.role("region", "Models").shows(/tutor.*32k window, assumed.*Default/s);
});
