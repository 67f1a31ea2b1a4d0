import { useState } from "react";
import { share } from "./share";

/** `value`, with its unchanged parts taken from the previous one, so that memoised children skip their render. */
export function useShared<Value>(value: Value): Value {
  const [kept, setKept] = useState({ source: value, shared: value });
  if (kept.source !== value) setKept({ source: value, shared: share(kept.shared, value) });
  return kept.shared;
}
