import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

import { eventually } from "./patience";

/** Runs its arguments, and ends the whole group when its input closes: that happens even if Vitest is killed. */
const LIFELINE = '"$@" & read -r _; kill -TERM 0';

/** A program and all that it starts, none of which outlives the journey. */
export class ProcessGroup {
  /** What the processes have written so far. */
  stdout = "";
  stderr = "";
  readonly #leader: ChildProcessWithoutNullStreams;

  /** With an environment of its own, it starts in that one's home folder. */
  constructor(command: string[], env?: NodeJS.ProcessEnv) {
    this.#leader = spawn("sh", ["-c", LIFELINE, "sh", ...command], { env, cwd: env?.HOME, detached: true });
    this.#leader.stdout.setEncoding("utf8").on("data", (text: string) => (this.stdout += text));
    this.#leader.stderr.setEncoding("utf8").on("data", (text: string) => (this.stderr += text));
  }

  /** The living processes, each with the first 15 characters of its name, which is all that Linux keeps. */
  members(): { id: number; name: string }[] {
    return readdirSync("/proc").flatMap((entry) => {
      const [, name = "", state, group] = /^\d+ \((.*)\) (\S) \d+ (\d+) /.exec(statusOf(entry)) ?? [];
      return Number(group) === this.#leader.pid && state !== "Z" ? [{ id: Number(entry), name }] : [];
    });
  }

  async end(): Promise<void> {
    this.#leader.stdin.end();
    try {
      await eventually("end every process", () => {
        const left = this.members();
        if (left.length > 0) throw new Error(`still running: ${left.map(({ name }) => name).join(", ")}`);
      });
    } finally {
      for (const { id } of this.members()) process.kill(id, "SIGKILL");
    }
  }
}

/** Empty for an entry of /proc that is no process, or no longer one. */
function statusOf(entry: string): string {
  try {
    return readFileSync(`/proc/${entry}/stat`, "utf8");
  } catch {
    return "";
  }
}
