import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import type { WebDriver } from "selenium-webdriver";

import { seriousFaults } from "./accessibility";
import { binary } from "./binaries";
import { Locator, type Point } from "./locator";
import { eventually } from "./patience";
import { ProcessGroup } from "./process-group";
import { Screen } from "./screen";
import { type Look, Window } from "./window";

/** Runs in the page, where Tauri sends each command as a `fetch`. */
const ANSWER_DIALOG = `
  const [path] = arguments;
  const { fetch } = window;
  window.fetch = (url, options) => {
    if (!/plugin:dialog\\|(open|save)$/.test(decodeURIComponent(url))) return fetch(url, options);
    window.fetch = fetch;
    const headers = { "Tauri-Response": "ok", "Content-Type": "application/json" };
    return Promise.resolve(new Response(JSON.stringify(path), { headers }));
  };
`;

/** Runs in the page. */
const FAIL_COMMAND = `
  const [name, error] = arguments;
  const fetch = (window.ownFetch ??= window.fetch);
  window.fetch = (url, options) => {
    if (!error || !String(options.body).includes('"name":"' + name + '"')) return fetch(url, options);
    const headers = { "Tauri-Response": "error", "Content-Type": "application/json" };
    return Promise.resolve(new Response(JSON.stringify(error), { headers }));
  };
`;

/** Runs in the page, and calls its listeners as Tauri does. */
const TELL_DRAG = `
  const [event, payload] = arguments;
  const ids = Object.getOwnPropertyNames(window.__internal_unstable_listeners_object_id__[event]);
  window.__internal_unstable_listeners_function_id__({ event, payload }, ids);
`;

/** Runs in the page. */
const CALL_CORE = `
  const [name, args] = arguments;
  return window.__TAURI_INTERNALS__.invoke("call", { command: { name, args } }).catch((error) => {
    throw new Error(JSON.stringify(error));
  });
`;

/** Lectern on a student's new account: the window and the command, on one data folder. */
export class Lectern {
  /** Where every search starts. */
  readonly window = new Locator(() => this.driver);
  /** What the window and the command see, from their next start on. None of the developer's keys or proxies. */
  readonly environment: NodeJS.ProcessEnv;
  #window?: Window;
  #look: Look = {};

  private constructor(
    /** The student's home folder, removed after the journey. */
    readonly folder: string,
    readonly screen: Screen,
    hubUrl: string,
  ) {
    this.environment = {
      PATH: process.env.PATH,
      LANG: "C.UTF-8",
      HOME: folder,
      DISPLAY: screen.display,
      LECTERN_HOME: this.home,
      HF_ENDPOINT: hubUrl,
      // Left unset, these two would lead to the machine's own keyring and credential helper.
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(folder, "no-bus")}`,
      GIT_CONFIG_NOSYSTEM: "1",
      // And these two to its own model servers.
      LECTERN_OLLAMA_URL: "",
      LECTERN_LMSTUDIO_URL: "",
    };
  }

  /** `hubUrl` takes the place of the Hugging Face hub. */
  static async install(hubUrl: string): Promise<Lectern> {
    const folder = await mkdtemp(join(tmpdir(), "lectern-journey-"));
    return new Lectern(folder, await Screen.start(folder), hubUrl);
  }

  /** The data folder. */
  get home(): string {
    return join(this.folder, "lectern");
  }

  get isOpen(): boolean {
    return this.#window !== undefined;
  }

  get driver(): WebDriver {
    return this.#open.driver;
  }

  get log(): string {
    return this.#open.log;
  }

  get bus(): string {
    return this.#open.bus;
  }

  /** What `look` leaves out stays as it was the last time. */
  async open(look: Look = {}): Promise<void> {
    if (this.#window) throw new Error("The window is open already.");
    this.#look = { ...this.#look, ...look };
    this.#window = await Window.open(this.environment, this.#look);
  }

  async quit(signal?: "SIGKILL"): Promise<void> {
    const window = this.#open;
    this.#window = undefined;
    await window.quit(signal);
  }

  async restart(look?: Look): Promise<void> {
    await this.quit();
    await this.open(look);
  }

  screenshot(path: string): Promise<void> {
    return this.#open.screenshot(path);
  }

  /** What axe-core rates serious or critical in the window as it stands, a line for each element. */
  async accessibilityFaults(): Promise<string[]> {
    // What is being worked out anew is faded meanwhile.
    await this.window.css(".fades-when-busy[aria-busy=true]").disappears();
    await this.#open.settle();
    return seriousFaults(this.driver);
  }

  /** The system's file dialog is out of WebDriver's reach, so the next one is answered with `path` and not shown. */
  async willChoose(path: string): Promise<void> {
    await this.driver.executeScript(ANSWER_DIALOG, path);
  }

  /** Stands in for a fault of the machine: from now on the command fails with `error`, or with null works again. */
  async failCommand(name: string, error: { code: string; message: string; hint: string } | null): Promise<void> {
    await this.driver.executeScript(FAIL_COMMAND, name, error);
  }

  /** WebDriver cannot drag from outside the window, so this stands in for the system's word that something was. */
  async dragIn(phase: "enter" | "drop", paths: string[], position: Point): Promise<void> {
    // The script throws until the page has begun to listen.
    await eventually("tell the window of a drag", () =>
      this.driver.executeScript(TELL_DRAG, `tauri://drag-${phase}`, { paths, position }),
    );
  }

  /** Sends the core a command as the window would. For setting up what a journey is not about. */
  core<Reply>(name: string, args: object = {}): Promise<Reply> {
    return this.driver.executeScript<Reply>(CALL_CORE, name, args);
  }

  /** Starts the app once more, on the open window's desktop. The caller ends it. Its output is its exit status. */
  launchAgain(home = this.home): ProcessGroup {
    const environment = {
      ...this.environment,
      LECTERN_HOME: home,
      DBUS_SESSION_BUS_ADDRESS: this.bus,
      NO_AT_BRIDGE: "1",
    };
    return new ProcessGroup(["sh", "-c", '"$0"; echo $?', binary("lectern-desktop")], environment);
  }

  /** Copying takes a moment, so read this with `expect.poll`. */
  clipboard(): Promise<string> {
    return this.screen.clipboard();
  }

  /** Runs the `lectern` command and returns its output. Rejects if it fails. */
  async cli(...args: string[]): Promise<string> {
    const command = spawn(binary("lectern"), args, {
      env: this.environment,
      cwd: this.folder,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [stdout, stderr] = await Promise.all([text(command.stdout), text(command.stderr), once(command, "close")]);
    if (command.exitCode !== 0) throw new Error(`lectern ${args.join(" ")} failed:\n${stdout}${stderr}`);
    return stdout;
  }

  async uninstall(): Promise<void> {
    try {
      if (this.#window) await this.quit();
    } finally {
      await this.screen.stop();
      await rm(this.folder, { recursive: true });
    }
  }

  get #open(): Window {
    if (!this.#window) throw new Error("The window is not open. Call lectern.open() first.");
    return this.#window;
  }
}
