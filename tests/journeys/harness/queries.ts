import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import type { WebDriver, WebElement } from "selenium-webdriver";

/** A string must be the whole name or text; a pattern may match a part. */
export type Match = string | RegExp;

/** One step of a search, made inside whatever the step before it found. */
export type Query =
  | { by: "role"; role: string; name?: Match }
  | { by: "text"; text: Match }
  | { by: "css"; selector: string }
  | { by: "containing"; text: Match }
  | { by: "nth"; index: number };

/** Testing Library works out roles and names in the page; WebDriver's own way takes two round trips an element. */
const TESTING_LIBRARY = readFileSync(
  createRequire(import.meta.url).resolve("@testing-library/dom/dist/@testing-library/dom.umd.min.js"),
  "utf8",
);

/** Runs in the page. Returns null if Testing Library has yet to be loaded there. */
const SEARCH = `
  const library = window.TestingLibraryDom;
  if (!library) return null;
  const queries = JSON.parse(arguments[0], (_, value) => value?.pattern ? new RegExp(...value.pattern) : value);
  const step = (found, { by, role, name, text, selector, index }) => {
    switch (by) {
      case "role": return found.flatMap((root) => library.queryAllByRole(root, role, { name }));
      case "text": return found.flatMap((root) => library.queryAllByText(root, text));
      case "css": return found.flatMap((root) => [...root.querySelectorAll(selector)]);
      case "containing": return found.filter(({ innerText }) => text.test?.(innerText) ?? innerText.includes(text));
      case "nth": return found.at(index) ? [found.at(index)] : [];
    }
  };
  const shown = (element) => element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";
  return queries.reduce((found, query) => [...new Set(step(found, query))].filter(shown), [document.body]);
`;

/** The visible elements that the queries lead to, as the page stands. */
export async function search(driver: WebDriver, queries: Query[]): Promise<WebElement[]> {
  const encoded = JSON.stringify(queries, (_, value: unknown) =>
    value instanceof RegExp ? { pattern: [value.source, value.flags] } : value,
  );
  return (
    (await driver.executeScript<WebElement[] | null>(SEARCH, encoded)) ??
    (await driver.executeScript<WebElement[]>(`${TESTING_LIBRARY}\n${SEARCH}`, encoded))
  );
}

export function describe(queries: Query[]): string {
  const quote = (value: unknown) => (typeof value === "string" ? JSON.stringify(value) : String(value));
  const call = ({ by, ...values }: Query) =>
    `${by}(${Object.values<unknown>(values)
      .filter((value) => value !== undefined)
      .map(quote)
      .join(", ")})`;
  return queries.map(call).join(".") || "the window";
}
