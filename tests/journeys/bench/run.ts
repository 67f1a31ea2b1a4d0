// An app as a student starts it, with no WebDriver, and what Linux says that it and its webview's processes cost.

import { readdirSync, readFileSync } from "node:fs";

import { eventually } from "../harness/patience";
import { ProcessGroup } from "../harness/process-group";
import { SESSION_BUS } from "../harness/window";

/** Linux counts a process's time in hundredths of a second. */
const TICK_MS = 10;

const read = (path: string) => readFileSync(`/proc/${path}`, "utf8");
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** Chooses processes by their name. */
type Among = (name: string) => boolean;

export class Run {
  /** On the clock of `performance.now()`. */
  readonly startedAt = performance.now();
  readonly #app: ProcessGroup;

  private constructor(
    program: string,
    environment: NodeJS.ProcessEnv,
    private readonly bus: ProcessGroup,
  ) {
    const desktop = { DBUS_SESSION_BUS_ADDRESS: bus.stdout.trim(), GTK_THEME: "Adwaita", NO_AT_BRIDGE: "1" };
    this.#app = new ProcessGroup([program], { ...environment, ...desktop });
  }

  static async start(program: string, environment: NodeJS.ProcessEnv): Promise<Run> {
    const bus = new ProcessGroup(["dbus-daemon", "--config-file", SESSION_BUS, "--nofork", "--print-address"]);
    await eventually("start a session bus", () => {
      if (!bus.stdout.endsWith("\n")) throw new Error(bus.stderr);
    });
    return new Run(program, environment, bus);
  }

  /** PSS, in MB: a page that processes share is divided among them. `Pss_Anon` leaves out the programs' own files. */
  memory(kind: "Pss" | "Pss_Anon" = "Pss", among?: Among): number {
    const kilobytes = (id: number) =>
      Number(new RegExp(`^${kind}: +([0-9]+)`, "m").exec(read(`${id}/smaps_rollup`))?.[1]);
    return sum(this.#processes(among).map(kilobytes)) / 1024;
  }

  processorMs(among?: Among): number {
    const ticks = (id: number) => read(`${id}/stat`).replace(/.*\) /s, "").split(" ").slice(11, 13).map(Number);
    return TICK_MS * sum(this.#processes(among).flatMap(ticks));
  }

  /** How often each thread has gone to sleep, and so has woken. */
  sleeps(): Map<string, number> {
    const threads = this.#processes().flatMap((id) => readdirSync(`/proc/${id}/task`).map((it) => `${id}/task/${it}`));
    const count = (thread: string) => Number(/^voluntary_ctxt_switches:\s+(\d+)/m.exec(read(`${thread}/status`))?.[1]);
    return new Map(threads.map((thread) => [thread, count(thread)]));
  }

  wakeUpsSince(before: Map<string, number>): number {
    return sum([...this.sleeps()].map(([thread, count]) => count - (before.get(thread) ?? 0)));
  }

  async end(): Promise<void> {
    await this.#app.end();
    await this.bus.end();
  }

  #processes(among: Among = () => true): number[] {
    const own = this.#app.members().filter(({ name }) => name !== "sh");
    if (own.length === 0) throw new Error(`The app has ended.\n${this.#app.stderr}`);
    return own.map(({ id }) => id).filter((id) => among(read(`${id}/comm`)));
  }
}
