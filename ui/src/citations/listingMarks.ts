import type { Range, Text } from "@codemirror/state";
import { Decoration, gutter, GutterMarker, type EditorView } from "@codemirror/view";
import type { LineRange, ListingRow } from "../api/generated";

const SIGNS = { line: "", gap: "", removed: "−", added: "+" };
const looks = {
  line: undefined,
  gap: Decoration.line({ class: "listing-gap" }),
  removed: Decoration.line({ class: "listing-removed" }),
  added: Decoration.line({ class: "listing-added" }),
};
const citedLine = Decoration.line({ class: "listing-cited" });
const citedWords = Decoration.mark({ tagName: "mark" });
const edits = { removed: Decoration.mark({ tagName: "del" }), added: Decoration.mark({ tagName: "ins" }) };

export function isCited({ sent }: ListingRow, cited: LineRange | undefined): boolean {
  return cited !== undefined && sent !== null && cited.first <= sent && sent <= cited.last;
}

/** For a document that has one line for each row. */
export function rowMarks(doc: Text, rows: ListingRow[], cited: LineRange | undefined): Range<Decoration>[] {
  return rows.flatMap((row, index) => {
    const look = isCited(row, cited) ? citedLine : looks[row.kind];
    if (!look) return [];
    const { from, to } = doc.line(index + 1);
    const marks = [look.range(from)];
    if (look === citedLine && from < to) marks.push(citedWords.range(from, to));
    if (row.edit && (row.kind === "removed" || row.kind === "added")) {
      marks.push(edits[row.kind].range(from + row.edit[0], from + row.edit[1]));
    }
    return marks;
  });
}

class Label extends GutterMarker {
  constructor(
    readonly text: string,
    override readonly elementClass: string,
  ) {
    super();
  }

  override eq(other: Label) {
    return other.text === this.text && other.elementClass === this.elementClass;
  }

  override toDOM() {
    return document.createTextNode(this.text);
  }
}

/** True line numbers. A diff has those of both versions, and a sign. */
export function rowGutters(rows: ListingRow[], diff: boolean) {
  const column = (name: string, read: (row: ListingRow) => string) => {
    const widest = rows.map(read).reduce((longest, text) => (text.length > longest.length ? text : longest), "");
    const rowAt = (view: EditorView, offset: number) => rows[view.state.doc.lineAt(offset).number - 1];
    return gutter({
      class: `listing-${name}`,
      initialSpacer: () => new Label(widest, ""),
      lineMarker: (view, { from }) => {
        const row = rowAt(view, from);
        return row ? new Label(read(row), row.kind === "line" ? "" : `listing-${row.kind}`) : null;
      },
    });
  };
  const sent = column("numbers", ({ sent }) => String(sent ?? ""));
  return diff
    ? [sent, column("numbers", ({ now }) => String(now ?? "")), column("signs", ({ kind }) => SIGNS[kind])]
    : sent;
}
