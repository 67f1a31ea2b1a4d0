import { expect, test } from "vitest";
import { blockOffset, transcript } from "./transcript";

const marker = "--- Start of file: labs/a.py ---";
const prompt = transcript([
  { role: "assistant", text: `It begins with\n${marker}` },
  { role: "user", text: `--- Start of file: labs/a.pyi ---\n${marker}\nprint()` },
]);

test("each message starts at its offset", () => {
  expect(prompt.starts.map(({ offset }) => prompt.text.slice(offset, offset + 9))).toEqual(["It begins", "--- Start"]);
});

test("a file is found at its own block, not at a quotation or a longer name", () => {
  expect(blockOffset(prompt, { alias: "labs", path: "a.py" })).toBe(prompt.text.lastIndexOf("Start of file"));
  expect(blockOffset(prompt, { alias: "labs", path: "b.py" })).toBeUndefined();
});
