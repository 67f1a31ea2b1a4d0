import { useReactFlow } from "@xyflow/react";
import { useEffect, useEffectEvent, type KeyboardEvent, type RefObject } from "react";
import { call } from "../api/core";
import { orToast } from "../controls/toasts";
import { openChat } from "../state/navigation";
import { deleteNodes } from "./actions";
import type { FlowNode } from "./flowNodes";

/** Pasting on the canvas, Delete, and Enter on a chat. Returns the pane's key handler. */
export function useCanvasKeys(pane: RefObject<HTMLElement | null>, onPaste: (text: string) => void) {
  const flow = useReactFlow<FlowNode>();

  // With no field in focus, the browser sends a paste to the body or to the last selection, not to the pane.
  const pasted = useEffectEvent((event: ClipboardEvent) => {
    const focused = document.activeElement;
    const onCanvas = focused === document.body || (pane.current?.contains(focused) && !focused?.matches("input"));
    const text = event.clipboardData?.getData("text/plain").trim();
    if (!onCanvas || !text) return;
    event.preventDefault();
    onPaste(text);
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent) => pasted(event);
    document.addEventListener("paste", listener);
    return () => document.removeEventListener("paste", listener);
  }, []);

  return (event: KeyboardEvent) => {
    const { key, target, repeat } = event;
    if (!(target instanceof HTMLElement) || target.closest("input, button, .nokey") || repeat) return;
    const focused = flow.getNode(target.dataset.id ?? "");

    if (key === "Enter" && focused?.type === "chat") {
      // The composer takes the cursor at once, and would take this key with it.
      event.preventDefault();
      openChat(focused.id);
    }
    if (key === "Delete" || key === "Backspace") {
      const nodes = focused && !focused.selected ? [focused] : flow.getNodes().filter((node) => node.selected);
      // An edge goes with its node, and Undo brings both back.
      const edges = nodes.length > 0 ? [] : flow.getEdges().filter((edge) => edge.selected);
      orToast(deleteNodes(nodes.map((node) => node.id)));
      for (const edge of edges) orToast(call("detach", { edge: edge.id }));
      pane.current?.focus();
    }
  };
}
