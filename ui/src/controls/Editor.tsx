import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import {
  Compartment,
  EditorState,
  StateEffect,
  StateField,
  type Extension,
  type Range,
  type Text,
} from "@codemirror/state";
import { Decoration, EditorView, keymap, type DecorationSet, type ViewUpdate } from "@codemirror/view";
import { useEffectEvent, useLayoutEffect, useRef, type RefObject } from "react";
import { textChange } from "./textChange";
import "./Editor.css";

/** Decorations that the core computed for `text`. They are ignored if the editor's text has changed since. */
export interface Marks {
  text: string;
  decorate: (doc: Text) => Range<Decoration>[];
}

const setMarks = StateEffect.define<DecorationSet>();

/** Old marks move with the edits until the core's marks for the new text arrive, so they do not blink. */
const marksField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** For text that is shown exactly. By default CodeMirror would also end a line at a carriage return. */
export const readOnlyText: Extension = [EditorState.readOnly.of(true), EditorState.lineSeparator.of("\n")];

const attributesSlot = new Compartment();

/** WebKit leaves the caret in an editor that loses the focus to a button or a node, and goes on typing there. */
function dropCaret(_event: FocusEvent, { contentDOM }: EditorView) {
  const selection = getSelection();
  const windowLostFocus = document.activeElement === contentDOM;
  if (!windowLostFocus && contentDOM.contains(selection?.anchorNode ?? null)) selection?.removeAllRanges();
}

interface Props {
  viewRef: RefObject<EditorView | null>;
  className: string;
  value: string;
  /** The accessible name and state of the editable element. Memoise them. */
  attributes: Record<string, string>;
  /** Read only when the editor is created. */
  extensions: Extension;
  marks?: Marks;
  onChange?: (text: string) => void;
  onUpdate?: (update: ViewUpdate) => void;
  /** Returns whether it handled the key. */
  onKey?: (event: KeyboardEvent) => boolean;
}

/** CodeMirror as a controlled component. */
export function Editor({ viewRef, className, value, attributes, extensions, marks, ...handlers }: Props) {
  const parent = useRef<HTMLDivElement>(null);

  const keydown = useEffectEvent((event: KeyboardEvent) => handlers.onKey?.(event));
  const updated = useEffectEvent((update: ViewUpdate) => {
    if (update.docChanged) handlers.onChange?.(update.state.doc.toString());
    handlers.onUpdate?.(update);
  });
  const initial = useEffectEvent(() => ({ value, extensions }));

  useLayoutEffect(() => {
    const { value, extensions } = initial();
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: value,
      extensions: [
        EditorView.domEventHandlers({ keydown: (event) => keydown(event), blur: dropCaret }),
        EditorView.updateListener.of((update) => updated(update)),
        EditorView.lineWrapping,
        extensions,
        history(),
        keymap.of([...standardKeymap, ...historyKeymap]),
        marksField,
        attributesSlot.of([]),
      ],
    });
    view.dispatch({ selection: { anchor: view.state.readOnly ? 0 : view.state.doc.length } });
    viewRef.current = view;
    return () => {
      viewRef.current = null;
      view.destroy();
    };
  }, [viewRef]);

  useLayoutEffect(() => {
    const view = viewRef.current;
    const shown = view?.state.doc.toString();
    if (!view || shown === undefined || shown === value) return;
    const change = textChange(shown, value);
    view.dispatch({ changes: change, effects: EditorView.scrollIntoView(change.from + change.insert.length) });
  }, [viewRef, value]);

  useLayoutEffect(() => {
    const view = viewRef.current;
    if (!view || marks?.text !== view.state.doc.toString()) return;
    view.dispatch({ effects: setMarks.of(Decoration.set(marks.decorate(view.state.doc), true)) });
  }, [viewRef, marks]);

  useLayoutEffect(() => {
    viewRef.current?.dispatch({ effects: attributesSlot.reconfigure(EditorView.contentAttributes.of(attributes)) });
  }, [viewRef, attributes]);

  return <div ref={parent} className={`editor ${className}`} />;
}
