import { placeholder, type EditorView } from "@codemirror/view";
import { useEffect, useRef, useState } from "react";
import type { Note } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { FieldError } from "../controls/Callout";
import { Editor } from "../controls/Editor";
import { editNote, saveNote, useEditedNote } from "./notes";

const SAVE_AFTER_MS = 300;

const extensions = placeholder("Write in Markdown…");
const attributes = { "aria-label": "Note's text" };

/** Saves as the student types. It closes when it loses the cursor, unless the core has refused the text. */
export function NoteEditor({ note }: { note: Note }) {
  const { id } = note.node;
  const view = useRef<EditorView>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const [text, setText] = useState(note.text);
  const { attempt, error } = useAttempt();

  useEffect(() => view.current?.focus(), []);

  function save(value: string) {
    clearTimeout(timer.current);
    return attempt(() => saveNote(id, { field: "text", value }));
  }

  function onChange(value: string) {
    setText(value);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => void save(value), SAVE_AFTER_MS);
  }

  async function onBlur() {
    const saved = await save(view.current?.state.doc.toString() ?? text);
    // The cursor is still here when it was the window that lost the focus.
    const left = document.activeElement !== view.current?.contentDOM;
    if (saved && left && useEditedNote.getState() === id) editNote(null);
  }

  function onKey({ key }: KeyboardEvent) {
    if (key === "Escape") view.current?.dom.closest<HTMLElement>("[data-id]")?.focus({ preventScroll: true });
    return key === "Escape";
  }

  return (
    <div className="note-body note-editor nodrag nokey nowheel" onBlur={() => void onBlur()}>
      <Editor viewRef={view} className="" value={text} {...{ attributes, extensions, onChange, onKey }} />
      <FieldError error={error} />
    </div>
  );
}
