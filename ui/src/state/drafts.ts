import { create } from "zustand";
import { coalesce } from "../api/coalesce";
import { asAppError, call } from "../api/core";
import type { AppError, Draft, NodeId, TurnId } from "../api/generated";
import { orToast } from "../controls/toasts";
import { afterSending, EMPTY_DRAFT, withEdit } from "./draft";
import { focusComposer } from "./navigation";
import { useThreads } from "./threads";

/**
 * Each chat's stack of drafts. The last is in the composer; those before it were set aside to edit an earlier message.
 */
const useDrafts = create<Partial<Record<NodeId, Draft[]>>>(() => ({}));

/** The error of each chat's last save, if it failed. */
const useFailures = create<Partial<Record<NodeId, AppError>>>(() => ({}));

const syncs = new Map<NodeId, { loaded: Promise<void>; save: () => void }>();

const stackOf = (chat: NodeId) => useDrafts.getState()[chat] ?? [];

function syncOf(chat: NodeId) {
  const known = syncs.get(chat);
  if (known) return known;
  const loaded = call("drafts", { chat }).then((stored) => {
    const last = stored.at(-1);
    // Text that was typed while the drafts loaded goes after the stored text.
    if (last) setStack(chat, [...stored.slice(0, -1), { ...last, text: last.text + currentDraft(chat).text }]);
  });
  // Not debounced, since nothing can be saved once the window is closing.
  const save = coalesce<undefined>(async () => {
    const saved = loaded.then(() => call("save_drafts", { chat, drafts: stackOf(chat) }));
    useFailures.setState({ [chat]: await saved.then(() => undefined, asAppError) });
  });
  orToast(loaded);
  const sync = { loaded: loaded.catch(() => void syncs.delete(chat)), save: () => save(undefined) };
  syncs.set(chat, sync);
  return sync;
}

function setStack(chat: NodeId, drafts: Draft[]) {
  useDrafts.setState({ [chat]: drafts });
  saveDrafts(chat);
}

export function saveDrafts(chat: NodeId) {
  syncOf(chat).save();
}

export function useSaveFailure(chat: NodeId): AppError | undefined {
  return useFailures((failures) => failures[chat]);
}

/** Resolves once the chat's stored drafts are in its composer. */
export function loadDrafts(chat: NodeId): Promise<void> {
  return syncOf(chat).loaded;
}

export function useDraft(chat: NodeId): Draft {
  return useDrafts((drafts) => drafts[chat]?.at(-1) ?? EMPTY_DRAFT);
}

/** The turn whose message is being edited. */
export function useEdited(chat: NodeId): TurnId | undefined {
  return useDrafts((drafts) => drafts[chat]?.at(-1)?.replaces);
}

export function currentDraft(chat: NodeId): Draft {
  return stackOf(chat).at(-1) ?? EMPTY_DRAFT;
}

export function changeDraft(chat: NodeId, change: (draft: Draft) => Draft) {
  const changed = change(currentDraft(chat));
  if (changed !== currentDraft(chat)) setStack(chat, [...stackOf(chat).slice(0, -1), changed]);
}

export function beginEdit(chat: NodeId, turn: TurnId, text: string) {
  const { turns } = useThreads.getState();
  setStack(
    chat,
    withEdit(stackOf(chat), turn, (edited) => (edited === turn ? text : turns[edited]?.message)),
  );
  focusComposer();
}

/** Ends the edit of `turn`, and brings back the draft that it had set aside. */
export function endEdit(chat: NodeId, turn: TurnId) {
  setStack(
    chat,
    stackOf(chat).filter((draft) => draft.replaces !== turn),
  );
}

export function draftWasSent(chat: NodeId, sent: Draft) {
  if (sent.replaces) endEdit(chat, sent.replaces);
  else changeDraft(chat, (current) => afterSending(current, sent));
}
