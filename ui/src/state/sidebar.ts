import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { CanvasId } from "../api/generated";

interface Sidebar {
  /** Whether it shows icons only. */
  narrow: boolean;
  /** The canvas whose name is being typed. */
  renaming: CanvasId | null;
}

export const useSidebar = create<Sidebar>()(
  persist((): Sidebar => ({ narrow: false, renaming: null }), {
    name: "shell",
    partialize: ({ narrow }) => ({ narrow }),
  }),
);
