import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { CanvasId } from "../api/generated";

/** What lies over the window. */
export type Overlay = { kind: "commands" | "deleted" | "shortcuts" } | { kind: "search"; query: string };

interface Shell {
  /** Whether the sidebar shows icons only. */
  narrow: boolean;
  /** The canvas whose name is being typed. */
  renaming: CanvasId | null;
  overlay: Overlay | null;
}

export const useShell = create<Shell>()(
  persist((): Shell => ({ narrow: false, renaming: null, overlay: null }), {
    name: "shell",
    partialize: ({ narrow }) => ({ narrow }),
  }),
);

export function showOverlay(overlay: Overlay | null) {
  useShell.setState({ overlay });
}
