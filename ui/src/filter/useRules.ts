import { useRef, useState } from "react";
import { call } from "../api/core";
import type { Repo } from "../api/generated";
import { orToast } from "../controls/toasts";

export interface Tick {
  path: string;
  include: boolean;
  /** The rules after this tick, once the core has rewritten them. */
  rules?: string;
}

/** The unsaved rules of a filter, as typing and ticking change them. */
export function useRules(repo: Repo) {
  const [rules, setShown] = useState(repo.rules);
  /** The ticks since the rules were last typed in, oldest first. */
  const [ticks, setTicks] = useState<Tick[]>([]);
  const newest = useRef(rules);
  const queue = useRef<Promise<unknown>>(null);

  function setRules(text: string) {
    if (text === newest.current) return;
    newest.current = text;
    setShown(text);
    setTicks((all) => all.filter((tick) => tick.rules === undefined));
  }

  /** The rules once every tick so far has been written into them. */
  async function settledRules(): Promise<string> {
    await Promise.allSettled([queue.current]);
    return newest.current;
  }

  async function write(tick: Tick): Promise<void> {
    const before = newest.current;
    const after = await call("tick", { repo: repo.id, rules: before, path: tick.path, include: tick.include });
    // What was typed in the meantime must not be overwritten.
    if (newest.current !== before) return write(tick);
    newest.current = after;
    setShown(after);
    setTicks((all) => all.map((other) => (other === tick ? { ...tick, rules: after } : other)));
  }

  /** Ticks are queued, since each rewrites the rules that the one before it produced. */
  function tick(path: string, include: boolean) {
    const made = { path, include };
    setTicks((all) => [...all, made]);
    queue.current = settledRules()
      .then(() => write(made))
      // A written tick has been replaced by now, so this removes only one that failed.
      .finally(() => setTicks((all) => all.filter((other) => other !== made)));
    orToast(queue.current);
  }

  return { rules, setRules, ticks, tick, settledRules };
}
