import { expect, test } from "vitest";
import { formulas } from "./formulas";

const found = (text: string) => formulas(text).map(({ tex, display }) => (display ? `[${tex}]` : `(${tex})`));

test.each([
  ["So \\(a_1 * b_2\\) and \\( c \\).", ["(a_1 * b_2)", "(c)"]],
  ["Then\n\\[\nx\n- y \\\\[2pt] z\n\\]\nholds.", ["[x\n- y \\\\[2pt] z]"]],
  ["$$a|b$$ and $$c\n= d$$", ["[a|b]", "[c\n= d]"]],
  ["> \\[\n> a > b\n> \\]", ["[a > b]"]],
  ["It costs $5, and $x$ is $a \\$ b$.", ["(x)", "(a \\$ b)"]],
  ["|$|Q|$|$P(A|B)$|", ["(|Q|)", "(P(A|B))"]],
  ["Let $ n $ be $ 2^k $.", ["(n)", "(2^k)"]],
  ["\\begin{align*}\na &= b\n\\end{align*}", ["[\\begin{align*}\na &= b\n\\end{align*}]"]],
  ["`\\(` then \\(x\\)", ["(x)"]],
])("%j holds formulas", (text, expected) => expect(found(text)).toEqual(expected));

test.each([
  "`\\(a\\)`",
  "```sh\nsed 's/\\(a\\)/b/'\n\necho $$ $$\n```",
  "```sh\nsed 's/\\(a\\)/b/'",
  "As in \\[1\\] and \\[the notes\\].",
  "C:\\\\(x\\\\)",
  "\\(one\n\nand another\\)",
  "| $5 | $10 |",
  "It was 5 $ and is now 10 $ a month.",
  "$ export A=1\n$ echo ok",
  "$HOME is not `$PATH`",
  "Still streaming: $$a$",
  "Still streaming: \\[ x + ",
])("%j holds none", (text) => expect(found(text)).toEqual([]));
