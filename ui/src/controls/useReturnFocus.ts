import { useState } from "react";

/**
 * An `onCloseAutoFocus` handler that returns the focus to whatever had it before. Radix does that only for its own
 * triggers.
 */
export function useReturnFocus() {
  const [opener] = useState(document.activeElement);
  return (event: Event) => {
    event.preventDefault();
    // The chosen action may have moved the focus already.
    if (document.activeElement !== document.body) return;
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
}
