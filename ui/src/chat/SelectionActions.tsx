import { GitBranch } from "lucide-react";
import { useEffect, useState } from "react";
import type { NodeId, TurnId } from "../api/generated";
import { Button } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { openBranch } from "./open";

interface Selected {
  turn: TurnId;
  text: string;
  range: Range;
  answer: HTMLElement;
}

/** The text that is selected, if it starts in an answer that has ended. */
export function selectedAnswer(): Selected | undefined {
  const selection = getSelection();
  const text = selection?.toString().trim();
  if (!selection || !text) return undefined;
  const range = selection.getRangeAt(0);
  const start = range.startContainer;
  const answer = (start instanceof Element ? start : start.parentElement)?.closest<HTMLElement>(".turn-answer");
  const { turn, status } = answer?.dataset ?? {};
  return answer && turn && status !== "streaming" ? { turn, text, range, answer } : undefined;
}

/** Floats over the selected words, within the thread's turns, so that it scrolls with them. */
export function SelectionActions({ chat }: { chat: NodeId }) {
  const [shown, setShown] = useState<{ turn: TurnId; text: string; left: number; top: number }>();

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
      setShown({ turn: selected.turn, text: selected.text, left: left + width / 2 - frame.left, top: top - frame.top });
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

  if (!shown) return null;
  return (
    <Button
      small
      className="selection-actions"
      icon={GitBranch}
      style={{ left: `clamp(96px, ${shown.left}px, 100% - 96px)`, top: shown.top }}
      // The selection must outlast the press.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => orToast(openBranch(chat, shown.turn, shown.text))}
    >
      Ask in a branch
    </Button>
  );
}
