import { useMemo, useState } from "react";
import type { Chat, TurnChanges, TurnId } from "../api/generated";
import { useReply } from "../api/useReply";
import { useReturns } from "../controls/useReturns";
import { share } from "../state/share";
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
    useMemo(() => ({ chat: id }), [id]),
    { revision: JSON.stringify([useFilesRevision(), chat.head, chat.streaming, chat.awaited_answers]) },
  );
  const [kept, setKept] = useState<{ from: typeof last; changes: ByTurn }>({ from: undefined, changes: {} });
  if (kept.from !== last) {
    const changes = Object.fromEntries(last?.reply.map((each) => [each.turn, each]) ?? []);
    setKept({ from: last, changes: share<ByTurn>(kept.changes, changes) });
  }
  return { changes: kept.changes, error };
}
