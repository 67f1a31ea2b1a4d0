import { expect, test } from "vitest";
import { blockStarts } from "./blocks";

const blocks = (text: string) => blockStarts(text, []).map((start, at, all) => text.slice(start, all[at + 1]));

test("paragraphs, headings and code are parsed apart", () => {
  const parts = ["# A\n\n", "b\nc\n\n", "```js\nd\n\ne\n```\n\n", "f"];
  expect(blocks(parts.join(""))).toEqual(parts);
});

test.each([
  "1. a\n\n   more\n\n2. b",
  "- a\n\n- b",
  "````md\n```\n\na\n```\n\nb",
  "$$\na\n\nb\n$$",
  "See [a].\n\nMore.\n\n[a]: https://example.com",
])("%j stays whole", (text) => expect(blocks(text)).toEqual([text]));

test("no cut falls inside an inlay", () => {
  expect(blockStarts("[a\n\nb]\n\nc", [{ from: 0, to: 6 }])).toEqual([0, 8]);
});
