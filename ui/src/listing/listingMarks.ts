import type { Range, Text } from "@codemirror/state";
import { Decoration, gutter, GutterMarker, type EditorView } from "@codemirror/view";
import type { LineRange, ListingRow } from "../api/generated";

const SIGNS = { line: "", gap: "", removed: "−", added: "+" };
const edited = Decoration.mark({ class: "listing-edit" });

/** A line's tint, and the element that tells a screen reader the same. */
function look(name: string, tagName?: string) {
  return {
    line: Decoration.line({ class: `listing-${name}` }),
    words: tagName === undefined ? undefined : Decoration.mark({ tagName }),
  };
}

const looks = {
  line: undefined,
  gap: look("gap"),
  removed: look("removed", "del"),
  added: look("added", "ins"),
  cited: look("cited", "mark"),
};

export function isCited({ sent }: ListingRow, cited: LineRange | undefined): boolean {
  return cited !== undefined && sent !== null && cited.first <= sent && sent <= cited.last;
}

/** For a document that has one line for each row. */
export function rowMarks(doc: Text, rows: ListingRow[], cited: LineRange | undefined): Range<Decoration>[] {
  return rows.flatMap((row, index) => {
    const { line, words } = looks[isCited(row, cited) ? "cited" : row.kind] ?? {};
    if (!line) return [];
    const { from, to } = doc.line(index + 1);
    const marks = [line.range(from)];
    if (words && from < to) marks.push(words.range(from, to));
    if (row.edit) marks.push(edited.range(from + row.edit[0], from + row.edit[1]));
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
