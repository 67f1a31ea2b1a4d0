import { once } from "node:events";
import { readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";

import { Builder, type WebDriver } from "selenium-webdriver";

import { binary } from "./binaries";
import { eventually } from "./patience";
import { ProcessGroup } from "./process-group";

export const SESSION_BUS = join(import.meta.dirname, "session-bus.conf");

export interface Look {
  theme?: "light" | "dark";
  /** In CSS pixels. Absent means the app's own. */
  size?: { width: number; height: number };
}

/** One run of `lectern-desktop`, from opening to quitting, under WebKitGTK's own WebDriver. */
export class Window {
  private constructor(
    private readonly processes: ProcessGroup,
    readonly driver: WebDriver,
  ) {}

  static async open(environment: NodeJS.ProcessEnv, { theme = "light", size }: Look): Promise<Window> {
    const capabilities = { browserName: "wry", "webkitgtk:browserOptions": { binary: binary("lectern-desktop") } };
    const port = await freePort();
    const server = `http://127.0.0.1:${port}`;
    const bus = ["dbus-run-session", "--config-file", SESSION_BUS, "--"];
    const processes = new ProcessGroup([...bus, "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`], {
      ...environment,
      GTK_THEME: theme === "dark" ? "Adwaita:dark" : "Adwaita",
      NO_AT_BRIDGE: "1",
      TAURI_WEBVIEW_AUTOMATION: "true",
    });

    try {
      await eventually("reach WebKitWebDriver", async () => (await fetch(`${server}/status`)).text());
      const driver = await new Builder()
        .disableEnvironmentOverrides()
        .usingServer(server)
        .withCapabilities(capabilities)
        .build();
      const window = new Window(processes, driver);
      await window.#until(
        "load the page",
        `return location.protocol === "tauri:" && document.readyState === "complete"`,
      );
      if (size) await window.resize(size);
      return window;
    } catch (cause) {
      await processes.end();
      throw new Error(`The window did not open.\n${processes.stderr}`, { cause });
    }
  }

  /** What the app has written to its standard error. */
  get log(): string {
    return this.processes.stderr;
  }

  /** The address of the session bus that was started for this run. */
  get bus(): string {
    const app = this.processes.members().find(({ name }) => name === "lectern-desktop");
    const address = /(?:^|\0)DBUS_SESSION_BUS_ADDRESS=([^\0]+)/.exec(readFileSync(`/proc/${app?.id}/environ`, "utf8"));
    if (!address?.[1]) throw new Error("The app has no session bus.");
    return address[1];
  }

  async resize({ width, height }: NonNullable<Look["size"]>): Promise<void> {
    await this.driver.manage().window().setRect({ width, height });
    await this.#until("resize the window", `return innerWidth === ${width} && innerHeight === ${height}`);
  }

  /** Waits for fonts and animations, and then for a frame that shows their end. */
  async settle(): Promise<void> {
    await this.driver.executeScript(`
      const frame = () => new Promise(requestAnimationFrame);
      const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < Infinity);
      return Promise.allSettled([document.fonts.ready, ...ending.map((each) => each.finished)]).then(frame).then(frame);
    `);
  }

  async screenshot(path: string): Promise<void> {
    // WebKit hands over the last frame it painted, which may be one behind the page.
    await this.settle();
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, await this.driver.takeScreenshot(), "base64");
  }

  /** With SIGTERM the app takes the way out that closing its window does; SIGKILL stands for a crash. */
  async quit(signal: "SIGTERM" | "SIGKILL" = "SIGTERM"): Promise<void> {
    const app = () => this.processes.members().find(({ name }) => name === "lectern-desktop");
    try {
      const running = app();
      if (!running) throw new Error(`The app had already ended.\n${this.log}`);
      process.kill(running.id, signal);
      await eventually("quit the app", () => {
        if (app()) throw new Error("it is still running");
        // WebKit's network process writes out the page's storage after the app has gone, and then ends by itself.
        const saving = this.processes.members().some(({ name }) => name.startsWith("WebKitNetwork"));
        if (saving) throw new Error("the page's storage is still being saved");
      });
    } finally {
      await this.processes.end();
    }
  }

  #until(goal: string, script: string): Promise<void> {
    return eventually(goal, async () => {
      if (!(await this.driver.executeScript<boolean>(script))) throw new Error(`still false: ${script}`);
    });
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
