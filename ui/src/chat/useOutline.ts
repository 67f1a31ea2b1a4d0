import { useEffect } from "react";
import { useShallow } from "zustand/react/shallow";
import type { AppError, Chat, TurnPlace } from "../api/generated";
import { useReply } from "../api/useReply";
import { applyFetched, useThreads } from "../state/threads";
import { useShared } from "../state/useShared";

/** The places of the thread that a chat shows, once they are loaded. One that has not changed keeps its object. */
export function useOutline({ node: { id }, head, turns }: Chat) {
  // Another try in one column of a comparison leaves the head where it is, and so does discarding an earlier turn.
  const latest = useThreads((state) => state.latest[id]);
  const { last, error } = useReply("outline", { chat: id }, { revision: [head, latest, turns] });
  return { places: useShared(last?.reply), error };
}

/** Loads the turns of these places, and says why if it cannot. */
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
