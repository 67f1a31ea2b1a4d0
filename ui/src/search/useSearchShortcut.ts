import { useEffect, useEffectEvent } from "react";
import { isPressOf, written } from "../controls/keys";

const KEYS = "Mod+K";

export const SEARCH_SHORTCUT = written(KEYS);

/** Works wherever the focus is, except in a dialog. */
export function useSearchShortcut(onPress: () => void) {
  const keydown = useEffectEvent((event: KeyboardEvent) => {
    const inDialog = event.target instanceof Element && event.target.closest(".dialog");
    if (!isPressOf(KEYS, event) || inDialog) return;
    event.preventDefault();
    onPress();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent) => keydown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
