import { create } from "zustand";
import { call } from "../api/core";
import type { NodeId, NoteEdit } from "../api/generated";
import { createQueue } from "../api/queue";

/** JSON Canvas's six colours, by their numbers there. */
export const NOTE_COLORS = { 1: "Red", 2: "Orange", 3: "Yellow", 4: "Green", 5: "Cyan", 6: "Purple" };

export function cssColor(color: string | null): string | undefined {
  return color !== null && color in NOTE_COLORS ? `var(--note-${color})` : (color ?? undefined);
}

/** The note that has the cursor. */
export const useEditedNote = create<NodeId | null>(() => null);

export function editNote(note: NodeId | null) {
  useEditedNote.setState(note, true);
}

const enqueue = createQueue();

/** Saves are queued, so that an older text cannot overwrite a newer one. */
export function saveNote(note: NodeId, edit: NoteEdit): Promise<null> {
  return enqueue(() => call("edit_note", { note, edit }));
}
