/** A single pair of dollars counts only around a command, since it may be two prices. */
const MATHS = /\$\$[^$]+\$\$|\$[^$\n]*\\[^$\n]*\$|\\\(.*?\\\)|\\\[[^]*?\\\]/g;

/** A formula with a command in it would not read as plain words. */
function withoutDelimiters(formula: string): string {
  const tex = formula.replace(/^(\$+|\\[([])|(\$+|\\[)\]])$/g, "");
  return tex.includes("\\") ? "(formula)" : tex;
}

/** Markdown as one line of plain words, for a glance at a node. */
export function excerpt(markdown: string): string {
  return markdown
    .replace(/^\s*(```.*|#{1,6}\s|>\s?|[-*]\s|[-|: ]{3,}$)/gm, "")
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/ ?\[[^\][]*: ["“][^\]]*(\]|$)/g, "")
    .replace(MATHS, withoutDelimiters)
    .replace(/\*\*|`/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
