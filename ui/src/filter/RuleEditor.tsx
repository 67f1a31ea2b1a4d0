import { lineNumbers, placeholder, type EditorView } from "@codemirror/view";
import { useMemo, type RefObject } from "react";
import type { ReplyState } from "../api/useReply";
import { Editor, type Marks } from "../controls/Editor";
import { problemMarks, ruleTints } from "./ruleMarks";

const extensions = [lineNumbers(), ruleTints, placeholder("Type a rule, or tick files.")];
const attributes = { "aria-label": "Filter rules" };

interface Props {
  viewRef: RefObject<EditorView | null>;
  rules: string;
  checked: ReplyState<"preview_filter">["last"];
  onChange: (rules: string) => void;
}

export function RuleEditor({ viewRef, rules, checked, onChange }: Props) {
  const marks = useMemo<Marks | undefined>(
    () => checked && { text: checked.args.rules, decorate: (doc) => problemMarks(doc, checked.reply.problems) },
    [checked],
  );
  return (
    <Editor
      viewRef={viewRef}
      className="rule-editor mono"
      value={rules}
      attributes={attributes}
      extensions={extensions}
      marks={marks}
      onChange={onChange}
    />
  );
}
