import { defineConfig } from "vitest/config";

import { PATIENCE_MS } from "./harness/patience.ts";

export default defineConfig(({ mode }) => ({
  test: {
    root: import.meta.dirname,
    include: [mode === "bench" ? "bench/*.bench.ts" : "**/*.test.ts"],
    // A window is three busy processes; two windows at once would time each other out on a small machine.
    fileParallelism: false,
    reporters: "verbose",
    cache: false,
    testTimeout: 10 * PATIENCE_MS,
    hookTimeout: 2 * PATIENCE_MS,
    expect: { poll: { timeout: PATIENCE_MS } },
  },
}));
