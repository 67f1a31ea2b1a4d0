import { useEffect, useState } from "react";
import { DAY, MINUTE } from "../format/time";

/**
 * The time, as of the last whole minute at which it mattered: by default every one. All that shows a time changes on
 * the minute, so an idle window is drawn at most that often.
 */
export function useNow(mattersNext: (now: number) => number = (now) => now + 1): number {
  const [now, setNow] = useState(Date.now);
  const due = Math.ceil(Math.min(mattersNext(now), now + DAY) / MINUTE) * MINUTE;
  useEffect(() => {
    const tick = () => setNow(Math.max(due, Date.now()));
    const timer = setTimeout(tick, due - Date.now());
    // A timer stands still while the computer sleeps.
    const catchUp = () => setNow(Date.now());
    addEventListener("focus", catchUp);
    return () => {
      clearTimeout(timer);
      removeEventListener("focus", catchUp);
    };
  }, [due]);
  return now;
}
