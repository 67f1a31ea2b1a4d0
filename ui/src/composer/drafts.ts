import { create } from "zustand";
import type { Draft, NodeId } from "../api/generated";
import { EMPTY_DRAFT } from "./draft";

const useDrafts = create<Record<NodeId, Draft>>(() => ({}));

export function useDraft(chat: NodeId): Draft {
  return useDrafts((drafts) => drafts[chat] ?? EMPTY_DRAFT);
}

export function currentDraft(chat: NodeId): Draft {
  return useDrafts.getState()[chat] ?? EMPTY_DRAFT;
}

export function changeDraft(chat: NodeId, change: (draft: Draft) => Draft) {
  useDrafts.setState({ [chat]: change(currentDraft(chat)) });
}
