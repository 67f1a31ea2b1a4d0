import { create } from "zustand";

type Overlay = { kind: "commands" | "deleted" | "shortcuts" } | { kind: "search"; query: string };

/** Which of this folder's dialogs is open. */
export const useOverlay = create<Overlay | null>(() => null);

export function showOverlay(overlay: Overlay | null) {
  useOverlay.setState(overlay, true);
}
