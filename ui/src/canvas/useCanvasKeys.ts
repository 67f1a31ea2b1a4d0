import { useEffect, useState } from "react";
import { isAvailable, runCommand, type Command } from "../controls/command";
import { isPressOf } from "../controls/keys";
import { orToast } from "../controls/toasts";
import { openChat } from "../state/navigation";
import { paste } from "./clipboard";
import { EDIT } from "./commands";
import { editNote } from "./notes";
import { allNodes, stage } from "./stage";

/** The commands that go on while their key is held. */
const REPEATING: Command[] = [EDIT.undo, EDIT.redo, EDIT.zoomIn, EDIT.zoomOut];

/** It does unless a field, a menu, a dialog or the chat has. */
function hasKeyboard(): boolean {
  const focused = document.activeElement ?? document.body;
  if (focused.matches("input, textarea, [contenteditable]")) return false;
  return focused === document.body || focused.closest(".canvas, .sidebar") !== null;
}

function onKey(event: KeyboardEvent) {
  if (!hasKeyboard() || !(event.target instanceof HTMLElement)) return;
  const { key, target } = event;
  const commands: Command[] = Object.values(EDIT);
  const command = commands.find(({ keys }) => keys?.some((each) => isPressOf(each, event)));
  const onControl = target.closest("button, a, .nokey") !== null && !target.closest(".canvas-toolbar");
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
  if (!hasKeyboard() || !text?.trim()) return;
  event.preventDefault();
  orToast(paste(text));
}

/** The canvas's keys, and pasting on it. Returns whether Space is held, which turns a drag into a pan. */
export function useCanvasKeys(): boolean {
  const [spaceHeld, setSpaceHeld] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("keydown", onKey, { signal });
    document.addEventListener("paste", onPaste, { signal });
    document.addEventListener("keydown", ({ key }) => key === " " && setSpaceHeld(hasKeyboard()), { signal });
    document.addEventListener("keyup", ({ key }) => key === " " && setSpaceHeld(false), { signal });
    addEventListener("blur", () => setSpaceHeld(false), { signal });
    return () => listening.abort();
  }, []);
  return spaceHeld;
}
