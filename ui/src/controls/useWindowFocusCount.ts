import { useEffect, useReducer } from "react";

/**
 * Counts the times that the window has regained the focus. Use it to reload what can change outside the app with no
 * event.
 */
export function useWindowFocusCount(): number {
  const [count, increment] = useReducer((before: number) => before + 1, 0);
  useEffect(() => {
    addEventListener("focus", increment);
    return () => removeEventListener("focus", increment);
  }, []);
  return count;
}
