import type { Root } from "mdast";
import { visit } from "unist-util-visit";

/**
 * A remark plugin that keeps "$5 or $10" and "$HOME and $PATH" from being read as maths. As in Pandoc, a formula
 * between single dollars has no space just inside them, and no digit right after.
 */
export function plainDollars() {
  return (tree: Root, file: { toString(): string }) => {
    const source = file.toString();
    visit(tree, "inlineMath", ({ position }, index, parent) => {
      const end = position?.end.offset;
      if (end === undefined || index === undefined || !parent) return;
      const typed = source.slice(position?.start.offset, end);
      const spaced = /^\$\s|\s\$$/.test(typed);
      const beforeDigit = !typed.startsWith("$$") && /\d/.test(source.charAt(end));
      if (spaced || beforeDigit) parent.children[index] = { type: "text", value: typed };
    });
  };
}
