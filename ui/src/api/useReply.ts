import { useEffect, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { asAppError, call, type Args, type Reply } from "./core";
import type { AppError, Commands } from "./generated";
import { latestOnly } from "./latestOnly";

export interface ReplyState<Name extends keyof Commands> {
  /** The last successful reply and its arguments, which may be older than the present ones. */
  last?: { args: Args<Name>; reply: Reply<Name> };
  error?: AppError;
}

interface Options {
  debounceMs?: number;
  /** The command is called again when this changes. It may be an array of several values. */
  revision?: unknown;
}

/**
 * Calls a read-only command, and again whenever its arguments change; `null` calls nothing. They are compared field by
 * field, so an object or array within them must be memoised. `stale` says that `last` is not for the present arguments.
 */
export function useReply<Name extends keyof Commands>(
  name: Name,
  args: Args<Name> | null,
  { debounceMs = 0, revision }: Options = {},
): ReplyState<Name> & { stale: boolean } {
  const stableArgs = useStable(args);
  const stableRevision = useStable(revision);
  const [state, setState] = useState<ReplyState<Name>>({});
  const [requests] = useState(() =>
    latestOnly(
      (args: Args<Name>) => call(name, args),
      (args, outcome) =>
        setState(({ last }) =>
          outcome.status === "fulfilled"
            ? { last: { args, reply: outcome.value } }
            : { last, error: asAppError(outcome.reason) },
        ),
      debounceMs,
    ),
  );
  useEffect(() => {
    if (stableArgs) requests.ask(stableArgs);
    return requests.cancel;
  }, [requests, stableArgs, stableRevision]);
  return { ...state, stale: state.last?.args !== stableArgs };
}

/** The previous render's value, if `value` has the same fields or items. */
function useStable<Value>(value: Value): Value {
  return useShallow((same: Value) => same)(value);
}
