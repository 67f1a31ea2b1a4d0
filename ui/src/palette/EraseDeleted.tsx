import { useCommandState } from "cmdk";
import { useState, type SyntheticEvent } from "react";
import { flushSync } from "react-dom";
import { call } from "../api/core";
import type { Deleted } from "../api/generated";
import { Confirm } from "../controls/Dialog";
import { warnIfCopyRemains } from "../controls/erasedToast";
import { useShortcuts } from "../controls/keyboard";
import { formatKeys } from "../controls/keys";
import { toast } from "../controls/toasts";

const KEYS = "Shift+Delete";

const WHAT_GOES = {
  chat: "Its messages, answers, drafts and quizzes are erased, with the record of what it sent. Turns that a branch or a copy shares stay with that.",
  note: "Its text is erased, earlier versions included. A chat that sent it keeps its own record of that.",
  canvas:
    "Every chat and note that it had is erased, with the record of what they sent. A course keeps its repositories.",
};

/** Keeps an event from the surrounding row, which would restore the item. */
const keepFromRow = (event: SyntheticEvent) => event.stopPropagation();

/** The Erase action in a row of the deleted list. A listbox option cannot hold a button, so it also has a shortcut. */
export function EraseDeleted({ deleted, onErased }: { deleted: Deleted; onErased: () => void }) {
  const { canvas, chat, note, name } = deleted;
  const node = chat ?? note;
  const selected = useCommandState((state) => state.value === (node ?? canvas.id));
  const [confirming, setConfirming] = useState(false);
  const [erasing, setErasing] = useState(false);

  useShortcuts("dialog", [{ keys: [KEYS], ignoreKeyWhen: () => !selected || erasing, run: () => setConfirming(true) }]);

  function close() {
    // The confirmation traps the focus until it is unmounted.
    flushSync(() => setConfirming(false));
    document.querySelector<HTMLElement>(".finder input")?.focus();
  }

  async function erase() {
    setErasing(true);
    const erased = await call("erase", { canvas: canvas.id, node }).finally(() => {
      setErasing(false);
      onErased();
    });
    toast({ tone: "success", title: "Erased for good" });
    warnIfCopyRemains(erased);
  }

  if (erasing) return <span className="finder-aside">Erasing…</span>;
  return (
    <span className="finder-erase" onClick={keepFromRow} onKeyDown={keepFromRow}>
      <span onClick={() => setConfirming(true)}>
        Erase… <kbd>{formatKeys(KEYS)}</kbd>
      </span>
      {confirming && (
        <Confirm title={`Erase “${name}” for good?`} confirm="Erase" cancel="Keep it" onConfirm={erase} onClose={close}>
          {`${WHAT_GOES[chat ? "chat" : note ? "note" : "canvas"]} It is erased from the backups too, and cannot be brought back.`}
        </Confirm>
      )}
    </span>
  );
}
