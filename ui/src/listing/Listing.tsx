import { EditorView } from "@codemirror/view";
import { useEffect, useMemo, useRef } from "react";
import type { LineRange, ListingRow } from "../api/generated";
import { Editor, readOnlyText, type Marks } from "../controls/Editor";
import { isCited, rowGutters, rowMarks } from "./listingMarks";
import "./Listing.css";

interface Props {
  label: string;
  /** Give the component a new `key` when the rows change. */
  rows: ListingRow[];
  diff?: boolean;
  /** The lines to highlight and scroll to. */
  cited?: LineRange;
  /** Whether it takes the focus when it appears. */
  focus?: boolean;
}

/** Numbered lines of a repository's text. CodeMirror lays out only those in view, and only ever as text. */
export function Listing({ label, rows, diff = false, cited, focus = false }: Props) {
  const view = useRef<EditorView>(null);
  const text = useMemo(() => rows.map((row) => row.text).join("\n"), [rows]);
  const attributes = useMemo(() => ({ "aria-label": label, tabindex: "0" }), [label]);
  const extensions = useMemo(() => [readOnlyText, rowGutters(rows, diff)], [rows, diff]);
  const marks = useMemo<Marks>(() => ({ text, decorate: (doc) => rowMarks(doc, rows, cited) }), [text, rows, cited]);

  useEffect(() => {
    if (focus) view.current?.focus();
  }, [focus]);

  useEffect(() => {
    const first = rows.findIndex((row) => isCited(row, cited));
    if (first < 0 || !view.current) return;
    const anchor = view.current.state.doc.line(first + 1).from;
    const yMargin = view.current.scrollDOM.clientHeight / 3;
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "start", yMargin }),
    });
  }, [rows, cited]);

  return (
    <Editor
      viewRef={view}
      className="listing mono"
      value={text}
      attributes={attributes}
      extensions={extensions}
      marks={marks}
    />
  );
}
