import { mkdir, writeFile } from "node:fs/promises";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";

import { SCREENSHOTS } from "../harness";

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;
}

/** Prints the lines, after the machine that they are of, and keeps them beside the screenshots. */
export async function report(name: string, lines: string[]): Promise<void> {
  const text = `${availableParallelism()} cores of ${cpus()[0]?.model}. ${lines.join("\n")}\n`;
  await mkdir(SCREENSHOTS, { recursive: true });
  await writeFile(join(SCREENSHOTS, `bench-${name}.md`), text);
  console.log(text);
}
