// What the desktop shell promises the UI. None of it shows in a unit test, as it is WebKit that enforces it.

import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, journey } from ".";

/** Where SQLite's header holds `user_version`, the number of the format. */
const SCHEMA_VERSION_OFFSET = 60;

journey("the page may style itself, but runs no inline script and reaches no server", async ({ lectern, servers }) => {
  await lectern.open();

  const outcome = await lectern.driver.executeScript(
    `const add = (tag, textContent) => document.head.append(Object.assign(document.createElement(tag), { textContent }));
     add("style", "body { --styled: yes }");
     add("script", "window.scripted = true");
     const fetched = fetch(arguments[0], { mode: "no-cors" }).then(() => true, () => false);
     const styled = getComputedStyle(document.body).getPropertyValue("--styled") === "yes";
     return fetched.then((fetched) => ({ styled, scripted: "scripted" in window, fetched }));`,
    servers.modelUrl,
  );

  expect(outcome).toEqual({ styled: true, scripted: false, fetched: false });
});

journey("the page's storage lies in the data folder and outlasts a restart", async ({ lectern }) => {
  await lectern.open();
  await lectern.driver.executeScript(`localStorage.setItem("note", "kept")`);

  await lectern.restart();

  expect(await lectern.driver.executeScript(`return localStorage.getItem("note")`)).toBe("kept");
  expect(existsSync(join(lectern.home, "webview"))).toBe(true);
  expect(existsSync(join(lectern.folder, ".local"))).toBe(false);
});

journey("the window follows the system's light and dark", async ({ lectern }) => {
  const isDark = () => lectern.driver.executeScript(`return matchMedia("(prefers-color-scheme: dark)").matches`);

  await lectern.open({ theme: "light" });
  expect(await isDark()).toBe(false);

  await lectern.restart({ theme: "dark" });
  expect(await isDark()).toBe(true);
});

journey("data from a newer Lectern is left alone, and the window opens to say so", async ({ lectern }) => {
  await lectern.cli("repo", "list");
  const path = join(lectern.home, "lectern.db");
  const database = await readFile(path);
  database.writeUInt32BE(9999, SCHEMA_VERSION_OFFSET);
  await writeFile(path, database);

  await lectern.open();

  await lectern.window.shows("Update Lectern");
  expect(await lectern.window.role("button", "Reload").count()).toBe(0);
  await lectern.quit();
  expect(database.equals(await readFile(path))).toBe(true);
});

journey("the window opens where and as large as it was", async ({ lectern }) => {
  const frame = () => lectern.driver.manage().window().getRect();
  await lectern.open();
  const chosen = { x: 70, y: 50, width: 1010, height: 640 };
  await lectern.driver.manage().window().setRect(chosen);
  await expect.poll(frame).toEqual(chosen);

  await lectern.restart();

  await expect.poll(frame).toEqual(chosen);
  expect(existsSync(join(lectern.home, "window.json"))).toBe(true);
});

journey("a second launch hands over to the first, unless it has another data folder", async ({ lectern }) => {
  await lectern.open();
  const otherHome = join(lectern.folder, "other");
  const [same, other] = [lectern.launchAgain(`${lectern.home}/.`), lectern.launchAgain(otherHome)];
  try {
    await expect.poll(() => same.stdout).toBe("0\n");
    await expect.poll(() => existsSync(join(otherHome, "webview"))).toBe(true);
    expect(other.stdout).toBe("");
    await lectern.window.role("textbox", "Paste a repository URL").appears();
  } finally {
    await Promise.all([same.end(), other.end()]);
  }
});
