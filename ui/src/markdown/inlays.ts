import type { Root, Text } from "mdast";
import { visit } from "unist-util-visit";

/** A part of a text that is drawn as something else. In UTF-16 units. */
export interface Inlay {
  from: number;
  to: number;
}

/**
 * Takes ordered inlays out of `text` before it is parsed, so that no `*`, `|` or `$` inside one is read as Markdown.
 * The remark plugin makes each a `cite` element with its index in `dataInlay`.
 */
export function withInlays(text: string, inlays: readonly Inlay[]) {
  // Punctuation, like the brackets that it stands for, so that emphasis beside it opens and closes as it would have.
  let fence = "⸬";
  while (text.includes(fence)) fence += "⸬";
  const token = new RegExp(`⸨${fence}(\\d+)⸩`, "g");

  const before = inlays.map(({ from }, index) => `${text.slice(inlays[index - 1]?.to, from)}⸨${fence}${index}⸩`);
  const source = before.join("") + text.slice(inlays.at(-1)?.to);

  const restore = (value: string) =>
    value.replace(token, (whole, index: string) => {
      const inlay = inlays[Number(index)];
      return inlay ? text.slice(inlay.from, inlay.to) : whole;
    });
  const piece = (value: string, at: number): Text =>
    at % 2 === 0
      ? { type: "text", value }
      : { type: "text", value: "", data: { hName: "cite", hProperties: { dataInlay: value } } };

  const plugin = () => (tree: Root) => {
    visit(tree, (node, index, parent) => {
      if ("url" in node) node.url = restore(node.url);
      if (!("value" in node) || !node.value.includes(fence) || index === undefined || !parent) return;
      if (parent.type !== "link" && (node.type === "text" || node.type === "html")) {
        const pieces = node.value.split(token).map(piece);
        parent.children.splice(index, 1, ...pieces);
        return index + pieces.length;
      }
      // Code, a formula or a link can hold no element, and keeps the words as they were written.
      const value = restore(node.value);
      if (node.type === "inlineMath") parent.children[index] = { type: "inlineCode", value };
      else if (node.type === "math") parent.children[index] = { type: "code", value };
      else node.value = value;
      return undefined;
    });
  };
  return { source, plugin };
}
