const WORD = /[\p{L}\p{N}]{3,}/gu;

/** Where the words of a query stand in a text, to guide the eye. The core alone decides what matches. */
export function typedWords(text: string, query: string): [number, number][] {
  const words = (query.match(WORD) ?? []).sort((a, b) => b.length - a.length);
  if (words.length === 0) return [];
  const found = text.matchAll(new RegExp(`(?<!\\p{Script=Latin})(?:${words.join("|")})`, "giu"));
  return [...found].map((match) => [match.index, match.index + match[0].length]);
}

/** The text on one line, from the first line that holds the most of the query's words. */
export function excerpt(text: string, query: string): string {
  const lines = text.split("\n");
  const counts = lines.map((line) => typedWords(line, query).length);
  const rest = lines.slice(counts.indexOf(Math.max(...counts)));
  return rest.join(" ").replaceAll(/\s+/g, " ").trim();
}
