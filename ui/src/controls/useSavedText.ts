import { useId, useRef, useState } from "react";
import { useAttempt } from "../api/useAttempt";

export type SavedText = ReturnType<typeof useSavedText>;

/** Text that the core holds and the student edits in place. An edit that the core refuses stays, with the reason. */
export function useSavedText(saved: string, store: (text: string) => Promise<unknown>) {
  const [edited, setEdited] = useState<string | null>(null);
  const { attempt, error, clearError } = useAttempt();
  const saving = useRef<{ text: string; done: Promise<boolean> }>(null);

  async function storeEdit(text: string) {
    const stored = await attempt(() => store(text));
    saving.current = null;
    if (stored) setEdited((current) => (current === text ? null : current));
    return stored;
  }

  /** Resolves to whether the core now has the text. */
  function save(): Promise<boolean> {
    if (edited === null || edited === saved) {
      setEdited(null);
      return Promise.resolve(true);
    }
    // A click on a button saves twice: on blur, and from the button.
    if (saving.current?.text !== edited) saving.current = { text: edited, done: storeEdit(edited) };
    return saving.current.done;
  }

  function edit(text: string | null) {
    setEdited(text);
    clearError();
  }

  return { text: edited ?? saved, error, errorId: useId(), edit, save, revert: () => edit(null) };
}
