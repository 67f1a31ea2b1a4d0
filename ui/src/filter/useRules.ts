import { useRef, useState } from "react";
import { call } from "../api/core";
import type { Repo } from "../api/generated";
import { orToast } from "../controls/toasts";

/** The unsaved rules of a filter, as typing and ticking change them. */
export function useRules(repo: Repo) {
  const [rules, setShown] = useState(repo.rules);
  const newest = useRef(rules);
  const ticks = useRef<Promise<unknown>>(null);

  function setRules(text: string) {
    newest.current = text;
    setShown(text);
  }

  /** The rules once every tick so far has been written into them. */
  async function settledRules(): Promise<string> {
    await Promise.allSettled([ticks.current]);
    return newest.current;
  }

  /** Ticks wait in line, as each rewrites the rules that the one before it left. */
  function tick(path: string, include: boolean) {
    ticks.current = settledRules().then(async (rules) =>
      setRules(await call("tick", { repo: repo.id, rules, path, include })),
    );
    orToast(ticks.current);
  }

  return { rules, setRules, tick, settledRules };
}
