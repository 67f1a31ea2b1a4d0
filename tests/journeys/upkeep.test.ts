import { expect, journey, PATIENCE_MS, Servers } from "./harness";
import { block, LABS, student } from "./steps";

const SYLLABUS = "The exam is on 12 May.\n";
/** Auto Pull leaves a repository alone for this long after a pull. */
const BETWEEN_CHECKS_MS = 60_000;

journey("a limit refuses a pull and leads to Settings, where a clone can be freed", async ({ lectern, servers }) => {
  const { window, repo, startWith } = student(lectern, servers);
  const labs = repo("labs");
  const limits = window.role("form", "Limits");
  const saved = () => expect.poll(() => limits.role("button", "Save limits").attribute("disabled")).not.toBeNull();
  await startWith("labs", LABS);

  await window.role("button", "Settings").click();
  await limits.role("spinbutton", "Files").fill("5");
  await limits.role("button", "Save limits").click();
  await saved();
  await servers.commit("course/labs", { "src/sixth.py": "pass\n" });
  await window.role("button", "Canvas").click();
  await labs.role("button", "Pull").click();
  await labs.shows(/Too Large.*last good pull is still in use/s);

  await labs.role("button", "Change the limits").click();
  await limits.role("button", "Fill in the defaults").click();
  await limits.role("button", "Save limits").click();
  await saved();
  await window.role("button", "Canvas").click();
  await labs.role("button", "Retry").click();
  await labs.shows(/Pulled.*5 of 6 files/s);

  await window.role("button", "Settings").click();
  await window.role("button", "Free up the clone of labs").click();
  await window.role("list", "Disk use").text("labs").disappears();
  await window.role("button", "Canvas").click();
  await labs.shows("Unpulled");
  await labs.role("button", "Pull").click();
  await labs.shows(/Pulled.*5 of 6 files/s);
});

journey("a mention makes Auto Pull fetch what is new, or mark the last pull stale", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, repo, startWith, setUpModel, ask } = student(lectern, servers);
  const campus = await Servers.start();
  try {
    await campus.commit("course/handbook", { "syllabus.md": SYLLABUS });
    await lectern.cli("host", "trust", campus.gitHost);
    await lectern.cli("repo", "add", campus.url("course/handbook"));
  } finally {
    await campus.stop();
  }
  await startWith("labs", LABS);
  await setUpModel();

  const newer = await servers.commit("course/labs", { "src/new.py": "pass\n" });
  const afterMentioning = async () => {
    await message.fill("@git:handbook:syllabus.md and @git:labs:src/ ");
    return repo("labs").read();
  };
  await expect
    .poll(afterMentioning, { interval: 2000, timeout: BETWEEN_CHECKS_MS + PATIENCE_MS })
    .toContain(newer.slice(0, 7));

  await chat.role("group", "Repositories in this chat").shows(/handbook\s*stale/);
  const prompt = await ask("please");
  expect(prompt).toContain(block("labs/src/new.py", "pass\n"));
  expect(prompt).toContain(block("handbook/syllabus.md", SYLLABUS));
  await lastTurn.role("note").containing("handbook").appears();
  await window.role("button", "Settings").click();
  await repo("handbook").shows(/Pulled.*Stale/s);
});
