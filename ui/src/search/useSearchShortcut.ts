import { useKeys } from "../controls/keyboard";
import { isPressOf, written } from "../controls/keys";

const KEYS = "Mod+K";

export const SEARCH_SHORTCUT = written(KEYS);

/** Works wherever the focus is, except in a dialog. */
export function useSearchShortcut(onPress: () => void) {
  useKeys("anywhere", (event) => {
    const inDialog = event.target instanceof Element && event.target.closest(".dialog");
    if (!isPressOf(KEYS, event) || inDialog) return;
    event.preventDefault();
    onPress();
  });
}
