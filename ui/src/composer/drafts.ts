import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Draft, NodeId } from "../api/generated";
import { EMPTY_DRAFT } from "./draft";

type Drafts = Record<NodeId, Draft>;

/** A half-written question outlasts a restart. */
const useDrafts = create<Drafts>()(
  persist(() => ({}), {
    name: "drafts",
    partialize: (drafts: Drafts) => Object.fromEntries(Object.entries(drafts).filter(([, draft]) => draft.text)),
  }),
);

export function useDraft(chat: NodeId): Draft {
  return useDrafts((drafts) => drafts[chat] ?? EMPTY_DRAFT);
}

export function currentDraft(chat: NodeId): Draft {
  return useDrafts.getState()[chat] ?? EMPTY_DRAFT;
}

export function changeDraft(chat: NodeId, change: (draft: Draft) => Draft) {
  useDrafts.setState({ [chat]: change(currentDraft(chat)) });
}
