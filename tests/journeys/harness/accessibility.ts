import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import type { WebDriver } from "selenium-webdriver";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Runs in the page. Returns null if axe-core has yet to be loaded there. */
const AUDIT = `
  if (!window.axe) return null;
  // Preloading would fetch the style sheets, which the page's policy forbids.
  return window.axe.run({ preload: false, resultTypes: ["violations"] }).then(({ violations }) =>
    violations.flatMap(({ id, nodes }) =>
      nodes
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ html, failureSummary }) => id + ": " + html.slice(0, 200) + " " + failureSummary.replace(/\\s+/g, " ")),
    ),
  );
`;

export async function seriousFaults(driver: WebDriver): Promise<string[]> {
  return (
    (await driver.executeScript<string[] | null>(AUDIT)) ?? (await driver.executeScript<string[]>(`${AXE};\n${AUDIT}`))
  );
}
