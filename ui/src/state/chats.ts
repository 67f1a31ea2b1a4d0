import { create } from "zustand";
import { call } from "../api/core";
import type { ChatEdit, NodeId, TurnId } from "../api/generated";
import { changeDraft, loadDrafts } from "./drafts";
import { focusComposer, openChat, welcomeChat } from "./navigation";

export interface Sought {
  chat: NodeId;
  turn: TurnId;
  /** Whether to stay put if its message is in sight. */
  gently: boolean;
}

/** The turn that a thread should bring into view as soon as it is there. */
export const useSought = create<{ sought: Sought | null }>(() => ({ sought: null }));

/** Opens a chat at one of its turns, which may be in another version than the chat shows. */
export async function openTurn(chat: NodeId, turn: TurnId, { gently = false } = {}) {
  await call("show_turn", { chat, turn });
  useSought.setState({ sought: { chat, turn, gently } });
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
  welcomeChat(branch);
}

export function editChat(chat: NodeId, edit: ChatEdit): Promise<null> {
  return call("edit_chat", { chat, edit });
}
