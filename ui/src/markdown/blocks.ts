import type { Inlay } from "./inlays";

const FENCE = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}|~{3,}|\$\$)(.*)$/;
/** A line that may go on with the block above it, even after a blank line. */
const GOES_ON = /^(\s|[-*+](\s|$)|\d+([.)]|$))/;
const DEFINITION = /^ {0,3}\[[^\]]+\]:/m;

/**
 * The offsets at which a text can be cut so that each part parses alone as it does in the whole, beginning with 0. A
 * streamed token then has only the last part parsed again.
 */
export function blockStarts(text: string, inlays: readonly Inlay[]): number[] {
  const starts = [0];
  // A link or a footnote may be defined anywhere.
  if (DEFINITION.test(text)) return starts;
  let offset = 0;
  let afterBlank = false;
  /** The marks of the fence that is open, if any. */
  let open = "";
  for (const line of text.split("\n")) {
    const begins = !open && afterBlank && line !== "" && !GOES_ON.test(line);
    if (begins && !inlays.some(({ from, to }) => from < offset && offset < to)) starts.push(offset);
    const [, marks = "", rest = ""] = FENCE.exec(line) ?? [];
    if (!open && !rest.includes(marks.charAt(0))) open = marks;
    else if (open && marks.startsWith(open) && rest.trim() === "") open = "";
    afterBlank = line.trim() === "";
    offset += line.length + 1;
  }
  return starts;
}
