import { create } from "zustand";
import { call } from "../api/core";
import type { ChatEdit, NodeId, TurnId } from "../api/generated";
import { changeDraft, loadDrafts } from "./drafts";
import { focusComposer, openAndRevealChat, openChat } from "./navigation";

export interface ScrollTarget {
  chat: NodeId;
  turn: TurnId;
  /** Whether to leave the scroll position alone if the turn's message is visible. */
  keepIfVisible: boolean;
}

/** The turn that a thread should bring into view as soon as it is there. */
export const useScrollTarget = create<{ target: ScrollTarget | null }>(() => ({ target: null }));

/** Opens a chat at one of its turns, which may be in another version than the chat shows. */
export async function openTurn(chat: NodeId, turn: TurnId, { keepIfVisible = false } = {}) {
  await call("show_turn", { chat, turn });
  useScrollTarget.setState({ target: { chat, turn, keepIfVisible } });
  openChat(chat, { cursor: false });
}

/** Opens a chat with `text` in its composer, after whatever is there. */
export function openWithText(chat: NodeId, text: string) {
  openChat(chat);
  void loadDrafts(chat).then(() => {
    changeDraft(chat, (draft) => ({ ...draft, text: draft.text.trim() ? `${draft.text.trimEnd()}\n\n${text}` : text }));
    focusComposer();
  });
}

export async function openBranch(chat: NodeId, turn: TurnId, quote: string | null) {
  const branch = await call("branch", { chat, turn, quote });
  await loadDrafts(branch);
  openAndRevealChat(branch);
}

export function editChat(chat: NodeId, edit: ChatEdit): Promise<null> {
  return call("edit_chat", { chat, edit });
}
