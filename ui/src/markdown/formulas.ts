import type { Inlay } from "./inlays";

export interface FormulaSpan extends Inlay {
  tex: string;
  display: boolean;
}

/** Anything up to the closing mark, within one paragraph. */
const BODY = String.raw`(?:(?!\n\s*\n)(?:\\[^]|[^\\]))+?`;

/** As in Pandoc: no space just inside the dollars and no digit right after, which leaves "$5 or $10" alone. */
const TIGHT = String.raw`(?!\s)(?:(?!\n\s*\n)(?:\\[^]|[^\\$\`]))*?(?:\\\S|[^\s\\$\`])`;
/** Some models write `$ x $`. That is taken for a formula where it is one letter, or has a sign of TeX. */
const SPACED = String.raw` (?:[a-zA-Z]|[^$\`\n]*[\\^_=][^$\`\n]*) `;

// Code and escapes come first, only to be passed over. A fence that is still open runs to the end.
const SPANS = new RegExp(
  [
    String.raw`(?<fence>\`{3,}|~{3,})[^\`\n]*\n[^]*?(?:\k<fence>|$)`,
    String.raw`(?<ticks>\`+)(?:(?!\n\s*\n)[^])+?\k<ticks>`,
    String.raw`\\[\\$\`]`,
    String.raw`\\\((?<inline>${BODY})\\\)`,
    String.raw`\\\[(?<brackets>${BODY})\\\]`,
    String.raw`\$\$(?<dollars>${BODY})\$\$`,
    String.raw`\$\$`,
    String.raw`\$(?<single>${TIGHT}|${SPACED})\$(?!\d)`,
    String.raw`(?<whole>\\begin\{(?<name>(?:equation|align|gather)\*?)\}${BODY}\\end\{\k<name>\})`,
  ].join("|"),
  "g",
);

/** `\[1\]` and `\[sic\]` are Markdown's way to write plain brackets. */
const PLAIN_WORDS = /^[\p{L}\d]([\p{L}\d ,.]*[\p{L}\d.])?$/u;

/**
 * The formulas between `$ $`, `$$ $$`, `\( \)` and `\[ \]`, and LaTeX's bare equations. They are found before Markdown
 * is parsed, which would drop their backslashes, end a table's cell at their bars and read their lines as lists.
 */
export function formulas(text: string): FormulaSpan[] {
  return [...text.matchAll(SPANS)].flatMap(({ 0: { length }, index, groups = {} }) => {
    const { single, inline = single, brackets, dollars, whole } = groups as Partial<Record<string, string>>;
    const tex = inline ?? brackets ?? dollars ?? whole;
    if (tex === undefined || (brackets !== undefined && PLAIN_WORDS.test(brackets))) return [];
    const quoted = /^\s*>/.test(text.slice(text.lastIndexOf("\n", index) + 1, index));
    const bare = quoted ? tex.replace(/\n[ \t>]*/g, "\n") : tex;
    return [{ from: index, to: index + length, tex: bare.trim(), display: inline === undefined }];
  });
}
