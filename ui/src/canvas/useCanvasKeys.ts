import { useEffect, useState } from "react";
import { isAvailable, runCommand, type Command } from "../controls/command";
import { isForCanvas, useKeys } from "../controls/keyboard";
import { isPressOf } from "../controls/keys";
import { orToast } from "../controls/toasts";
import { openChat } from "../state/navigation";
import { paste } from "./clipboard";
import { EDIT } from "./commands";
import { editNote } from "./notes";
import { allNodes, stage } from "./stage";

/** The commands that go on while their key is held. */
const REPEATING: Command[] = [EDIT.undo, EDIT.redo, EDIT.zoomIn, EDIT.zoomOut];

function onKey(event: KeyboardEvent) {
  if (!(event.target instanceof HTMLElement)) return;
  const { key, target } = event;
  const commands: Command[] = Object.values(EDIT);
  const command = commands.find(({ keys }) => keys?.some((each) => isPressOf(each, event)));
  const onControl = target.closest(".react-flow :is(button, a, .nokey)") !== null && !target.closest(".canvas-toolbar");
  if (command) {
    if (command === EDIT.delete && onControl) return;
    if (command === EDIT.copy && getSelection()?.toString()) return;
    event.preventDefault();
    if (isAvailable(command) && (!event.repeat || REPEATING.includes(command))) runCommand(command);
  } else if (key === "Escape" && !onControl) {
    stage()?.select([]);
  } else if (key === "Enter") {
    const focused = allNodes().find((node) => node.id === target.dataset.id);
    if (!focused) return;
    // A field takes the cursor at once, and would take this key with it.
    event.preventDefault();
    if (focused.type === "chat") openChat(focused.id);
    if (focused.type === "note") editNote(focused.id);
  }
}

// With no field in focus, the browser sends a paste to the body or to the last selection, not to the pane.
function onPaste(event: ClipboardEvent) {
  const text = event.clipboardData?.getData("text/plain");
  if (!isForCanvas(event) || !text?.trim()) return;
  event.preventDefault();
  orToast(paste(text));
}

/** The canvas's keys, and pasting on it. Returns whether Space is held, which turns a drag into a pan. */
export function useCanvasKeys(): boolean {
  const [spaceHeld, setSpaceHeld] = useState(false);
  useKeys("canvas", (event) => (event.key === " " ? setSpaceHeld(true) : onKey(event)));
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("paste", onPaste, { signal });
    document.addEventListener("keyup", ({ key }) => key === " " && setSpaceHeld(false), { signal });
    addEventListener("blur", () => setSpaceHeld(false), { signal });
    return () => listening.abort();
  }, []);
  return spaceHeld;
}
