import { expect, test } from "vitest";
import { excerpt } from "./excerpt";

test.each([
  [
    "# Why\n\nIt **must** keep `promised`, see [the notes](https://example.edu).",
    "Why It must keep promised, see the notes.",
  ],
  ['It takes equal ballots [labs/paxos.py: "ballot >= promised"].', "It takes equal ballots."],
  ['It takes equal ballots [labs/paxos.py: "ball', "It takes equal ballots"],
  [
    "It takes $\\lfloor n/2 \\rfloor$ or \\(n + 1\\) nodes, for $5 or $6",
    "It takes (formula) or n + 1 nodes, for $5 or $6",
  ],
  ["Read votes[1:3] first", "Read votes[1:3] first"],
])("%j reads %j on a node", (markdown, text) => {
  expect(excerpt(markdown)).toBe(text);
});
