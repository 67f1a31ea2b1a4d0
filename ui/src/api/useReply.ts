import { useEffect, useState } from "react";
import { asAppError, call, type Args, type Reply } from "./core";
import type { AppError, Commands } from "./generated";
import { latestOnly } from "./latestOnly";

export interface Replied<Name extends keyof Commands> {
  /** The last good reply and the arguments that it answers, which may be older than the present ones. */
  last?: { args: Args<Name>; reply: Reply<Name> };
  error?: AppError;
}

export const NO_ARGS = {};

interface Options {
  debounceMs?: number;
  /** Asks again when this changes. */
  revision?: unknown;
}

/** Keeps a read-only command answered as its arguments change. They must be memoised; `null` asks nothing. */
export function useReply<Name extends keyof Commands>(
  name: Name,
  args: Args<Name> | null,
  { debounceMs = 0, revision }: Options = {},
): Replied<Name> {
  const [replied, setReplied] = useState<Replied<Name>>({});
  const [asker] = useState(() =>
    latestOnly(
      (question: Args<Name>) => call(name, question),
      (question, outcome) =>
        setReplied(({ last }) =>
          outcome.status === "fulfilled"
            ? { last: { args: question, reply: outcome.value } }
            : { last, error: asAppError(outcome.reason) },
        ),
      debounceMs,
    ),
  );

  useEffect(() => {
    if (args) asker.ask(args);
    return asker.cancel;
  }, [asker, args, revision]);

  return replied;
}
