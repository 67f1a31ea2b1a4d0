import { useEffect, useReducer } from "react";

/** How often the student has come back to the window. What they did elsewhere sends no event. */
export function useReturns(): number {
  const [returns, count] = useReducer((before: number) => before + 1, 0);
  useEffect(() => {
    addEventListener("focus", count);
    return () => removeEventListener("focus", count);
  }, []);
  return returns;
}
