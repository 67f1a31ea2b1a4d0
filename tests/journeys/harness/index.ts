import { join } from "node:path";

import { test } from "vitest";

import { TARGET } from "./binaries";
import { Lectern } from "./lectern";
import { Servers } from "./servers";

export { Key } from "selenium-webdriver";
export { expect } from "vitest";
export type { Locator } from "./locator";
export { PATIENCE_MS } from "./patience";
export { Lectern, Servers };

export const SCREENSHOTS = join(TARGET, "journeys");

/** A test with a Lectern and servers of its own. It opens the window itself, once it has prepared what it needs. */
export const journey = test
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
  .extend("servers", async ({}, { onCleanup }) => {
    const servers = await Servers.start();
    onCleanup(() => servers.stop());
    return servers;
  })
  .extend("lectern", async ({ task, servers }, { onCleanup }) => {
    const lectern = await Lectern.install(servers.hubUrl);
    onCleanup(async () => {
      try {
        if (task.result?.state === "fail" && lectern.isOpen) await showFailure(lectern, task.name);
      } finally {
        await lectern.uninstall();
      }
    });
    return lectern;
  });

async function showFailure(lectern: Lectern, name: string): Promise<void> {
  const path = join(SCREENSHOTS, `${name.replaceAll(/\W+/g, "-")}.png`);
  await lectern.screenshot(path);
  console.error(`The window at the failure: ${path}\n\n${await lectern.window.read()}\n\n${lectern.log}`);
}
