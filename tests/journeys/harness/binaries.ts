import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version", "1"], {
  cwd: import.meta.dirname,
  encoding: "utf8",
});

/** Cargo's target folder, wherever it is configured to be. */
export const TARGET = (JSON.parse(metadata) as { target_directory: string }).target_directory;

export function binary(name: "lectern" | "lectern-desktop" | "test-servers"): string {
  const path = join(TARGET, "debug", name);
  if (!existsSync(path)) throw new Error(`${path} is not built. Run: make journeys`);
  return path;
}
