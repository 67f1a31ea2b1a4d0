/** Markdown as one line of plain words, for a glance at a node. */
export function excerpt(markdown: string): string {
  return markdown
    .replace(/^\s*(```.*|#{1,6}\s|>\s?|[-*]\s|[-|: ]{3,}$)/gm, "")
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/ ?\[[^\][]*: ["“][^\]]*(\]|$)/g, "")
    .replace(/\*\*|`/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
