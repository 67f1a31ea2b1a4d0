import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, journey, Key, type Lectern } from "./harness";
import { LABS, student } from "./steps";

const TOKEN = "glpat-Zq7w3JxK9mB2vN5c";

/** All that the page holds: its markup, its fields and its storage. */
function pageContents(lectern: Lectern): Promise<string> {
  return lectern.driver.executeScript(`return [
    document.documentElement.outerHTML,
    ...[...document.querySelectorAll("input, textarea")].map((field) => field.value),
    JSON.stringify({ ...localStorage, ...sessionStorage }),
  ].join()`);
}

journey(
  "over SSH, confirming the host and adding a key lead from Authentication Failed to Pulled",
  async ({ lectern, servers }) => {
    const { window, repo, choosePassphrase } = student(lectern, servers);
    const labs = repo("labs");
    await servers.commit("course/labs", LABS);
    const ssh = await servers.ssh();
    await lectern.open();

    await window.role("textbox", "Paste a repository URL").type(`${ssh.url_prefix}course/labs.git`, Key.ENTER);
    await labs.role("button", `Trust ${ssh.host}`).click();
    await labs.shows("Unknown Host Key");
    await labs.shows(ssh.fingerprint);
    await labs.role("button", "Confirm this key").click();
    await labs.shows("Authentication Failed");

    await labs.role("button", "Add an SSH key").click();
    await window.role("button", "Generate").click();
    await choosePassphrase();
    await window.role("button", "Copy the public key").click();
    await expect.poll(() => lectern.clipboard()).toMatch(/^ssh-ed25519 /);
    await servers.authorize(await lectern.clipboard());
    await window.role("button", "I have added it: pull").click();
    await labs.shows(/Pulled.*4 of 5 files/s);

    await window.role("button", "Settings").click();
    await window.role("list", "Credentials").shows(/ed25519.*SHA256:/is);
    await window.role("region", "Trusted hosts").shows(ssh.fingerprint);
  },
);

journey(
  "a host key that differs from the known one is refused, with no click to accept it",
  async ({ lectern, servers }) => {
    const { window, repo } = student(lectern, servers);
    await servers.commit("course/labs", LABS);
    const ssh = await servers.ssh();
    const other = await servers.keygen();
    await mkdir(join(lectern.folder, ".ssh"));
    await writeFile(join(lectern.folder, ".ssh", "known_hosts"), `[${ssh.host.replace(":", "]:")} ${other.public}`);
    await lectern.cli("host", "trust", ssh.host);
    await lectern.open();

    await window.role("textbox", "Paste a repository URL").type(`${ssh.url_prefix}course/labs.git`, Key.ENTER);
    await repo("labs").shows("Host Key Changed");
    await repo("labs").shows(ssh.fingerprint);
    expect(await window.role("button", "Confirm this key").count()).toBe(0);
  },
);

journey("a key is imported from a file, and its public half is refused as one", async ({ lectern, servers }) => {
  const { window, repo, choosePassphrase } = student(lectern, servers);
  await servers.commit("course/labs", LABS);
  const ssh = await servers.ssh();
  const key = await servers.keygen();
  await servers.authorize(key.public);
  await writeFile(join(lectern.folder, "university-key"), key.private);
  await lectern.cli("host", "trust", ssh.host);
  await lectern.open();

  await window.role("button", "Settings").click();
  await window.role("button", "Add an SSH key").click();
  const dialog = window.role("dialog", "Add an SSH key");
  await dialog.role("radio", "Paste a key").click();
  await dialog.role("textbox", "Private key").type(key.public.trim());
  await dialog.role("button", "Add key").click();
  await dialog.role("alert").shows(/public/i);

  await dialog.role("radio", "Import a file").click();
  await dialog.role("textbox", "Private key file").type("~/university-key");
  await dialog.role("textbox", "Name (optional)").type("University", Key.ENTER);
  await choosePassphrase();
  await window.role("list", "Credentials").shows("University");

  await window.role("textbox", "URL of a global repository").type(`${ssh.url_prefix}course/labs.git`, Key.ENTER);
  await repo("labs").role("button", "Confirm this key").click();
  await repo("labs").shows("Pulled");

  await window.role("button", "Remove University").click();
  await window.role("alertdialog", "Remove University?").role("button", "Remove").click();
  await window.role("list", "Credentials").disappears();
  await repo("labs").role("button", "Pull").click();
  await repo("labs").shows("Authentication Failed");
});

journey("over HTTP, a token leads to Pulled, and after a restart it must be unlocked", async ({ lectern, servers }) => {
  const { window, repo, choosePassphrase, unlock } = student(lectern, servers);
  const labs = repo("labs");
  await servers.commit("course/labs", LABS);
  await servers.requireToken(TOKEN);
  await lectern.cli("host", "trust", servers.gitHost);
  await lectern.open();

  await window.role("textbox", "Paste a repository URL").type(servers.url("course/labs"), Key.ENTER);
  await labs.shows("Authentication Failed");
  await labs.role("button", "Add a token").click();
  expect(await window.role("textbox", "Host").read()).toBe(`http://${servers.gitHost}`);
  await window.press(TOKEN, Key.ENTER);
  await choosePassphrase();
  await labs.shows("Pulled");
  expect(await pageContents(lectern)).not.toContain(TOKEN);

  await lectern.restart();
  const newer = await servers.commit("course/labs", { "src/new.py": "pass\n" });
  await labs.role("button", "Pull").click();
  await labs.role("button", "Unlock").click();
  await unlock("a wrong guess");
  await window.role("dialog").role("alert").appears();
  await unlock();
  await labs.shows(newer.slice(0, 7));
});

journey("a token in a pasted URL works, is never shown, and can be saved or erased", async ({ lectern, servers }) => {
  const { window, repo, choosePassphrase } = student(lectern, servers);
  const credentials = window.role("list", "Credentials");
  await servers.commit("course/labs", LABS);
  await servers.requireToken(TOKEN);
  await lectern.cli("host", "trust", servers.gitHost);
  await lectern.open();

  const url = servers.url("course/labs");
  await window.role("textbox", "Paste a repository URL").type(url.replace("//", `//ada:${TOKEN}@`), Key.ENTER);
  await repo("labs").shows("Pulled");
  expect(await repo("labs").role("textbox", "Repository URL").read()).toBe(url);
  expect(await pageContents(lectern)).not.toContain(TOKEN);

  await window.role("button", "Settings").click();
  await credentials.shows("Not saved yet");
  await window.role("button", "Choose a passphrase and save").click();
  await choosePassphrase();
  await credentials.text("Not saved yet").disappears();
  expect(await pageContents(lectern)).not.toContain(TOKEN);

  await lectern.restart();
  await window.role("button", "Settings").click();
  await credentials.shows(servers.gitHost);
  await window.role("button", "Forgot the passphrase?").click();
  await window.role("alertdialog").role("button", "Erase").click();
  await credentials.disappears();
});

journey("a refused model key leads to its field, and a send asks to unlock it", async ({ lectern, servers }) => {
  const { window, message, lastTurn, startWith, setUpModel, choosePassphrase, unlock } = student(lectern, servers);
  await startWith("labs", LABS);
  await setUpModel();

  await servers.reply({ kind: "status", status: 401, message: "No key was given." });
  await message.type("Hello", Key.ENTER);
  await lastTurn.role("button", "Enter the API key").click();
  await window.role("dialog").css("[name=key]:focus").appears();
  await window.press(TOKEN, Key.ENTER);
  await choosePassphrase();
  await window.role("dialog").disappears();
  await expect.poll(() => pageContents(lectern)).not.toContain(TOKEN);

  await lectern.restart();
  await servers.reply({ kind: "text", text: "Hello, Ada." });
  await message.type("Hello again", Key.ENTER);
  await unlock();
  await lastTurn.shows("Hello, Ada.");
  expect((await servers.requests()).map(({ authorization }) => authorization)).toEqual([null, `Bearer ${TOKEN}`]);
});
