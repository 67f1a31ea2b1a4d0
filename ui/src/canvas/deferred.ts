import { deferred } from "../controls/deferred";

export const NoteEditor = deferred(async () => (await import("./NoteEditor")).NoteEditor);
