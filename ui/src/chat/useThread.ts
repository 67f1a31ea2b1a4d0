import { useEffect, useMemo } from "react";
import type { Chat } from "../api/generated";
import { useReply } from "../api/useReply";
import { applyThread } from "../state/reducer";
import { useWorkspace } from "../state/workspace";

/** The ids of a chat's turns, once they are loaded. */
export function useThread(chat: Chat) {
  const { id } = chat.node;
  // A turn that the CLI wrote comes with no event of its own; it shows only as a change in these.
  const revision = JSON.stringify([chat.turns, chat.streaming, chat.last_message, chat.last_answer]);
  const { last, error } = useReply(
    "thread",
    useMemo(() => ({ chat: id }), [id]),
    { revision },
  );

  useEffect(() => {
    if (last) useWorkspace.setState((state) => applyThread(state, last.args.chat, last.reply));
  }, [last]);

  return { turns: useWorkspace((state) => state.threads[id]), error };
}
