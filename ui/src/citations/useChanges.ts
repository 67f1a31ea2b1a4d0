import { useMemo } from "react";
import type { Chat, TurnChanges, TurnId } from "../api/generated";
import { useReply } from "../api/useReply";
import { useWindowFocusCount } from "../controls/useWindowFocusCount";
import { useShared } from "../state/useShared";
import { useWorkspace } from "../state/workspace";
import { filesRevision } from "./filesRevision";

type ByTurn = Partial<Record<TurnId, TurnChanges>>;

/** A `revision` for whatever compares with the repositories as they are now. */
export function useFilesRevision(): string {
  const focusCount = useWindowFocusCount();
  return useWorkspace((state) => filesRevision(Object.values(state.repos), focusCount));
}

/** The turns whose files have changed, from one call for the whole thread. An unchanged entry keeps its identity. */
export function useChanges(chat: Chat) {
  const { id } = chat.node;
  const { last, error } = useReply(
    "thread_changes",
    { chat: id },
    { revision: [useFilesRevision(), chat.head, chat.streaming, chat.awaited_answers] },
  );
  const byTurn = useMemo<ByTurn>(() => Object.fromEntries(last?.reply.map((each) => [each.turn, each]) ?? []), [last]);
  return { changes: useShared(byTurn), error };
}
