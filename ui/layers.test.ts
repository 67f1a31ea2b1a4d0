import { ESLint } from "eslint";
import { beforeAll, expect, test } from "vitest";

const eslint = new ESLint({ cwd: `${import.meta.dirname}/..` });

/** Linted as a test file, since the rules for the other files need them on disk. */
async function violations(folder: string, code: string): Promise<string[]> {
  const [result] = await eslint.lintText(code, { filePath: `ui/src/${folder}/example.test.ts` });
  return result.messages.filter(({ ruleId }) => ruleId === "no-restricted-syntax").map(({ message }) => message);
}

// The first call loads the TypeScript parser.
beforeAll(() => violations("api", ""), 120_000);

test.each([
  ["a higher layer", "state", `import { ChatPanel } from "../chat/ChatPanel";`],
  ["the same layer", "chat", `import { Inbox } from "../courses/Inbox";`],
  ["a higher layer, from a subfolder", "state/nested", `import { App } from "../../shell/App";`],
  ["a higher layer's type", "controls", `import type { View } from "../state/navigation";`],
  ["a higher layer's type, inline", "controls", `type View = import("../state/navigation").View;`],
  ["a higher layer, lazily", "canvas", `await import("../shell/App");`],
  ["a higher layer, to export it", "api", `export * from "../format/time";`],
  ["a higher layer's styles", "repo", `import "../chat/chat.css";`],
])("a folder may not import %s", async (_, folder, code) => {
  expect(await violations(folder, code)).toEqual([expect.stringContaining("may import only from lower layers")]);
});

test("a folder may import a lower layer and its own files", async () => {
  expect(await violations("chat", `import "../state/threads"; import "./Thread";`)).toEqual([]);
});

test("a folder must be in a layer", async () => {
  expect(await violations("unlisted", "export {};")).toEqual([expect.stringContaining("Add this folder")]);
});
