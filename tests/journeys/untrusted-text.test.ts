import { expect, journey, Key } from "./harness";
import { student } from "./steps";

const SCRIPT = "<script>window.ran = true</script>";
const FILE_NAME = "<img src=x onerror=window.ran=true>.md";

journey("markup in a repository or an answer stays text", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, repo, startWith, setUpModel } = student(lectern, servers);
  const liveMarkup = () =>
    lectern.driver.executeScript(`return {
      ran: "ran" in window,
      elements: [...document.body.querySelectorAll("script, iframe, img[src]:not(nav img), a:not([href^=http])")].map((it) => it.outerHTML),
    }`);
  const inert = { ran: false, elements: [] };
  await startWith("labs", { [FILE_NAME]: `${SCRIPT}\n` });
  await setUpModel();

  await repo("labs").role("button", "Filter files").click();
  await window.role("tree", "Files").shows(FILE_NAME);
  expect(await liveMarkup()).toEqual(inert);
  await window.press(Key.ESCAPE);

  await message.type("Read @git:labs:img");
  await chat.role("listbox", "Suggestions").shows(FILE_NAME);
  expect(await liveMarkup()).toEqual(inert);

  const answer = [
    SCRIPT,
    `<iframe src="http://${servers.gitHost}/frame"></iframe>`,
    `![a remote image](http://${servers.gitHost}/pixel.png)`,
    "[a script link](javascript:window.ran=true)",
    "$\\href{javascript:window.ran=true}{x}$",
  ];
  await servers.reply({ kind: "text", text: answer.join("\n\n") });
  await window.press(Key.TAB);
  await message.css(".mention:not(.mention-broken)").shows(FILE_NAME);
  await window.press(Key.ENTER);
  await lastTurn.shows(SCRIPT);
  await lastTurn.css(".katex").appears();
  await lastTurn.role("link", /a remote image/).appears();
  await lastTurn.text("a script link").click();
  expect(await liveMarkup()).toEqual(inert);

  await lastTurn.role("button", /^1 file · /).click();
  await window.role("textbox", "Messages").shows(SCRIPT);
  expect(await liveMarkup()).toEqual(inert);
});
