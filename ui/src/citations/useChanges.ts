import { useMemo } from "react";
import type { Chat, TurnChanges, TurnId } from "../api/generated";
import { useReply } from "../api/useReply";
import { useReturns } from "../controls/useReturns";
import { useShared } from "../state/useShared";
import { useWorkspace } from "../state/workspace";
import { filesRevision } from "./filesRevision";

type ByTurn = Partial<Record<TurnId, TurnChanges>>;

/** A `revision` for whatever compares with the repositories as they are now. */
export function useFilesRevision(): string {
  const returns = useReturns();
  return useWorkspace((state) => filesRevision(Object.values(state.repos), returns));
}

/** The turns whose files have changed, in one question for the whole thread. A turn with no news keeps its object. */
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
