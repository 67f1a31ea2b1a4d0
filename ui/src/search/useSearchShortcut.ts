import { useEffect, useEffectEvent } from "react";

const isMac = navigator.userAgent.includes("Macintosh");

export const SEARCH_SHORTCUT = isMac ? "⌘K" : "Ctrl+K";

/** Works wherever the focus is, except in a dialog. */
export function useSearchShortcut(onPress: () => void) {
  const keydown = useEffectEvent((event: KeyboardEvent) => {
    const held = isMac ? event.metaKey : event.ctrlKey;
    const inDialog = event.target instanceof Element && event.target.closest(".dialog");
    if (!held || event.altKey || event.shiftKey || event.key.toLowerCase() !== "k" || inDialog) return;
    event.preventDefault();
    onPress();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent) => keydown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
