import { useEffect } from "react";
import type { Shortcut } from "../controls/command";
import { isForCanvas, useShortcuts } from "../controls/keyboard";
import { orToast } from "../controls/toasts";
import { openChat } from "../state/navigation";
import { paste } from "./clipboard";
import { EDIT } from "./commands";
import { focusedNode, isControlFocused, mountedCanvas } from "./mounted";
import { editNote } from "./notes";

function openFocusedNode() {
  const node = focusedNode();
  if (node?.type === "chat") openChat(node.id);
  if (node?.type === "note") editNote(node.id);
}

const SHORTCUTS: Shortcut[] = [
  ...Object.values(EDIT),
  { keys: ["Escape"], ignoreKeyWhen: isControlFocused, run: () => mountedCanvas()?.select([]) },
  { keys: ["Enter"], ignoreKeyWhen: () => !focusedNode(), run: openFocusedNode },
];

// With no field in focus, the browser sends a paste to the body or to the last selection, not to the pane.
function onPaste(event: ClipboardEvent) {
  const text = event.clipboardData?.getData("text/plain");
  if (!isForCanvas(event) || !text?.trim()) return;
  event.preventDefault();
  orToast(paste(text));
}

/** Binds the canvas's shortcuts, and pasting on it. */
export function useCanvasKeys() {
  useShortcuts("canvas", SHORTCUTS);
  useEffect(() => {
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);
}
