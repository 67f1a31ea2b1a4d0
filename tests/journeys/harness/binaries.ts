import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version", "1"], {
  cwd: import.meta.dirname,
  encoding: "utf8",
});

/** Cargo's target folder, wherever it is configured to be. */
export const TARGET = (JSON.parse(metadata) as { target_directory: string }).target_directory;

const BUILT = join(TARGET, process.env.JOURNEY_PROFILE ?? "debug");
/** The folder of the app and the command, which may be installed ones. */
const PROGRAMS = resolve(process.env.JOURNEY_PROGRAMS ?? BUILT);

export function binary(name: "lectern" | "lectern-desktop" | "test-servers" | "minimal-canvas"): string {
  const path = join(name.startsWith("lectern") ? PROGRAMS : BUILT, name);
  if (!existsSync(path)) throw new Error(`${path} is not built. Run: make journeys, or make bench-window`);
  return path;
}
