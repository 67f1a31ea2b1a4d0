import { useEffect, useMemo, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import type { AppError, Chat, TurnPlace } from "../api/generated";
import { useReply } from "../api/useReply";
import { share } from "../state/share";
import { applyFetched, useThreads } from "../state/threads";

/** The places of the thread that a chat shows, once they are loaded. One that has not changed keeps its object. */
export function useOutline({ node: { id }, head, turns }: Chat) {
  // Another try in one column of a comparison leaves the head where it is, and so does discarding an earlier turn.
  const latest = useThreads((state) => state.latest[id]);
  const { last, error } = useReply(
    "outline",
    useMemo(() => ({ chat: id }), [id]),
    { revision: [head, latest, turns].join() },
  );
  const [kept, setKept] = useState<{ from: typeof last; places?: TurnPlace[] }>({ from: undefined });
  if (kept.from !== last) setKept({ from: last, places: share(kept.places, last?.reply) });
  return { places: kept.places, error };
}

/** Loads the turns of these places, and says why if it cannot. */
export function useLoadedTurns(places: TurnPlace[]): AppError | undefined {
  const ids = useThreads(
    useShallow(({ turns }) => places.flatMap(({ columns }) => columns).filter((id) => !turns[id])),
  );
  const { last, error } = useReply(
    "turns",
    useMemo(() => (ids.length > 0 ? { ids } : null), [ids]),
  );
  useEffect(() => {
    if (last) useThreads.setState((state) => applyFetched(state, last.reply));
  }, [last]);
  return error;
}
