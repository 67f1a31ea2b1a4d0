import { expect, journey } from "./harness";
import { LABS, student } from "./steps";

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
  await window.role("button", "Free the clone of labs").click();
  await window.role("list", "Disk use").text("labs").disappears();
  await window.role("button", "Canvas").click();
  await labs.shows("Unpulled");
  await labs.role("button", "Pull").click();
  await labs.shows(/Pulled.*5 of 6 files/s);
});

journey("Auto Pull brings new commits when the canvas opens", async ({ lectern, servers }) => {
  const { repo, startWith } = student(lectern, servers);
  const autoPull = repo("labs").role("switch", "Auto Pull");
  await startWith("labs", LABS);
  await autoPull.click();
  await expect.poll(() => autoPull.attribute("aria-checked")).toBe("true");

  const newer = await servers.commit("course/labs", { "src/new.py": "pass\n" });
  await lectern.restart();
  await repo("labs").shows(newer.slice(0, 7));
});
