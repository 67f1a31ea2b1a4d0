import { mkdir, readFile, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";

import { expect, journey, type Lectern, SCREENSHOTS } from "./harness";
import { LABS, student } from "./steps";

/** Puts a stand-in before the desktop's own way to open a file. Returns what it was last asked to open. */
async function mockOpener(lectern: Lectern): Promise<() => Promise<string>> {
  const programs = join(lectern.folder, "programs");
  await mkdir(programs);
  await writeFile(join(programs, "xdg-open"), '#!/bin/sh\nprintf %s "$*" > "$HOME/opened"\n', { mode: 0o700 });
  lectern.environment.PATH = [programs, lectern.environment.PATH].join(delimiter);
  return () => readFile(join(lectern.folder, "opened"), "utf8");
}

journey("Settings opens the log, which tells what happened and not what was said", async ({ lectern, servers }) => {
  const { window, startWith, setUpModel, ask } = student(lectern, servers);
  const opened = await mockOpener(lectern);
  await startWith("labs", LABS);
  await setUpModel();
  await ask("Is the quorum in @git:labs:src/paxos.py private?");
  await expect(lectern.core("edit_limits", { edit: { unused_days: "private" } })).rejects.toThrow("invalid-input");
  await lectern.driver.executeScript(
    `dispatchEvent(new ErrorEvent("error", { error: new TypeError('No node is called "private"') }))`,
  );

  await window.role("button", "Settings").click();
  const about = window.role("region", "About");
  await about.shows((await lectern.cli("--version")).trim().replace("lectern", "Lectern"));
  await about.role("button", "Open the log").click();
  const path = (await lectern.cli("log")).trim();
  await expect.poll(opened).toBe(path);
  await about.shows(path);
  await lectern.screenshot(join(SCREENSHOTS, "about.png"));

  await expect.poll(() => readFile(path, "utf8")).toContain('page error cause="TypeError: No node is called"');
  const log = await readFile(path, "utf8");
  for (const event of ["started", "opened the window", "pulled", "model request"]) {
    expect(log).toMatch(new RegExp(`window\\[\\d+\\] ${event} `));
  }
  expect(log).toContain('command="edit_limits" error=invalid-input');
  expect(log).toMatch(/command\[\d+\] started .*task="model"/);
  expect(log).not.toMatch(/private|ballot|Answer 1/);
});

journey("a window that cannot open its data still opens the log", async ({ lectern }) => {
  const opened = await mockOpener(lectern);
  await lectern.cli("log");
  await writeFile(join(lectern.home, "lectern.db"), "not a database ".repeat(500));
  await lectern.open({ theme: "dark" });

  await lectern.window.role("button", "Open the log").click();

  await expect.poll(opened).toBe(join(lectern.home, "lectern.log"));
  expect(await readFile(await opened(), "utf8")).toContain("could not open the data folder error=data-damaged");
  await lectern.screenshot(join(SCREENSHOTS, "failure.png"));
});
