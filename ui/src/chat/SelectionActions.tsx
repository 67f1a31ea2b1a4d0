import { GitBranch } from "lucide-react";
import { useEffect, useState } from "react";
import type { NodeId } from "../api/generated";
import { Button } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { openBranch } from "../state/chats";
import { quotation, selectedAnswer } from "./selection";

/** Floats over the selected words, within the thread's turns, so that it scrolls with them. */
export function SelectionActions({ chat }: { chat: NodeId }) {
  const [shown, setShown] = useState<{ left: number; top: number }>();

  useEffect(() => {
    let dragging = false;
    const update = () => {
      const selected = dragging ? undefined : selectedAnswer();
      const frame = selected?.answer.closest(".thread-turns")?.getBoundingClientRect();
      if (!selected || !frame) {
        setShown(undefined);
        return;
      }
      const { left, width, top } = selected.range.getBoundingClientRect();
      setShown({ left: left + width / 2 - frame.left, top: top - frame.top });
    };
    const press = ({ target }: PointerEvent) => {
      dragging = !(target instanceof Element && target.closest(".selection-actions"));
    };
    const release = () => {
      dragging = false;
      update();
    };
    const listening = new AbortController();
    document.addEventListener("selectionchange", update, listening);
    document.addEventListener("pointerdown", press, listening);
    document.addEventListener("pointerup", release, listening);
    return () => listening.abort();
  }, []);

  function branch() {
    const selected = selectedAnswer();
    if (selected) orToast(openBranch(chat, selected.turn, quotation(selected)));
  }

  if (!shown) return null;
  return (
    <Button
      small
      className="selection-actions"
      icon={GitBranch}
      style={{ left: `clamp(96px, ${shown.left}px, 100% - 96px)`, top: shown.top }}
      // The click must not clear the selection.
      onMouseDown={(event) => event.preventDefault()}
      onClick={branch}
    >
      Ask in a branch
    </Button>
  );
}
