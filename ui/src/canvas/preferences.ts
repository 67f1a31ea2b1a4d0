import { create } from "zustand";
import { persist } from "zustand/middleware";

export const usePreferences = create(persist(() => ({ snap: true, minimap: true }), { name: "canvas" }));

export function toggle(preference: "snap" | "minimap") {
  usePreferences.setState((state) => ({ [preference]: !state[preference] }));
}
