import type { Range, Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { RuleProblem } from "../api/generated";
import { textWidget } from "../controls/textWidget";

const tints: Record<string, Decoration> = {
  "#": Decoration.line({ class: "rule-comment" }),
  "!": Decoration.line({ class: "rule-exclude" }),
};

/** Colours comments and exclusions by their first character. */
export const ruleTints = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  return Decoration.set(lines.flatMap(({ text, from }) => tints[text.charAt(0)]?.range(from) ?? []));
});

/** Marks each problem's line, and writes the message under it. */
export function problemMarks(doc: Text, problems: RuleProblem[]): Range<Decoration>[] {
  return problems.flatMap(({ line, message, fatal }) => {
    const { from, to } = doc.line(Math.min(line, doc.lines));
    const severity = fatal ? "rule-fatal" : "rule-warning";
    return [
      Decoration.line({ class: severity }).range(from),
      textWidget(message, `rule-problem ${severity}`, "below").range(to),
    ];
  });
}

export function selectLine(view: EditorView, line: number) {
  const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
  view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  view.focus();
}
