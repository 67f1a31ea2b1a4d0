import { useState } from "react";

/** Radix hands the focus back to a trigger of its own only. This is for what is opened from anywhere. */
export function useReturnFocus() {
  const [opener] = useState(document.activeElement);
  return (event: Event) => {
    event.preventDefault();
    // What it led to may have taken the focus already.
    if (document.activeElement !== document.body) return;
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
}
