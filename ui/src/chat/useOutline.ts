import { useEffect } from "react";
import { useShallow } from "zustand/react/shallow";
import type { AppError, Chat, TurnPlace } from "../api/generated";
import { useReply } from "../api/useReply";
import { applyFetched, useThreads } from "../state/threads";
import { useShared } from "../state/useShared";

/** The outline of the thread that a chat shows, once it is loaded. An unchanged entry keeps its identity. */
export function useOutline({ node: { id }, head, turns }: Chat) {
  // The head alone would miss two changes: a retry in one column of a comparison, and discarding an earlier turn.
  const latest = useThreads((state) => state.latest[id]);
  const { last, error } = useReply("outline", { chat: id }, { revision: [head, latest, turns] });
  return { places: useShared(last?.reply), error };
}

/** Loads the turns that are not yet known, and returns the error if that fails. */
export function useLoadedTurns(places: TurnPlace[]): AppError | undefined {
  const ids = useThreads(
    useShallow(({ turns }) => places.flatMap(({ columns }) => columns).filter((id) => !turns[id])),
  );
  const { last, error } = useReply("turns", ids.length > 0 ? { ids } : null);
  useEffect(() => {
    if (last) useThreads.setState((state) => applyFetched(state, last.reply));
  }, [last]);
  return error;
}
