import { useEffect, useState } from "react";
import { DAY, MINUTE } from "../format/time";

/**
 * The current time. It updates every minute or, given `nextChange`, on the first whole minute at or after that time.
 * All clocks tick on the minute together, so an idle window is redrawn at most once a minute.
 */
export function useNow(nextChange: (now: number) => number = (now) => now + 1): number {
  const [now, setNow] = useState(Date.now);
  const due = Math.ceil(Math.min(nextChange(now), now + DAY) / MINUTE) * MINUTE;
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
