import { expect, test } from "vitest";
import { excerpt, typedWords } from "./typedWords";

const marked = (text: string, query: string) => typedWords(text, query).map(([from, to]) => text.slice(from, to));

test("words are marked in any case, where a word or a part of a name begins", () => {
  expect(marked("Quorums: is_quorum, but no subquorum", "a quorum?")).toEqual(["Quorum", "quorum"]);
  expect(marked("これは分散合意です", "分散合意")).toEqual(["分散合意"]);
});

test("signs in a query are no pattern", () => {
  expect(marked("vote(term)", "vote( [a- .*")).toEqual(["vote"]);
  expect(marked("vote(term)", "(*")).toEqual([]);
});

test("an excerpt begins at the best line, or else at the first", () => {
  const text = "# Raft\n\nA leader wins\n  a term by vote.\n";
  expect(excerpt(text, "term vote leader")).toBe("a term by vote.");
  expect(excerpt(text, "election")).toBe("# Raft A leader wins a term by vote.");
});
