import { create } from "zustand";
import { asAppError, call } from "../api/core";
import type { AppError, Draft, NodeId, TurnId } from "../api/generated";
import { trailing } from "../api/trailing";
import { orToast } from "../controls/toasts";
import { afterSending, EMPTY_DRAFT, withEdit } from "./draft";
import { focusComposer } from "./navigation";
import { useThreads } from "./threads";

/** What is in each composer comes last. Before an edit of an earlier message stand the drafts that it set aside. */
const useDrafts = create<Partial<Record<NodeId, Draft[]>>>(() => ({}));

/** Why a chat's drafts are not stored as they stand. */
const useFailures = create<Partial<Record<NodeId, AppError>>>(() => ({}));

const keepers = new Map<NodeId, { loaded: Promise<void>; save: (nothing: undefined) => void }>();

const stackOf = (chat: NodeId) => useDrafts.getState()[chat] ?? [];

function keeperOf(chat: NodeId) {
  const known = keepers.get(chat);
  if (known) return known;
  const loaded = call("drafts", { chat }).then((stored) => {
    const last = stored.at(-1);
    // Whatever was typed meanwhile goes after it.
    if (last) setStack(chat, [...stored.slice(0, -1), { ...last, text: last.text + currentDraft(chat).text }]);
  });
  // With no pause, since nothing can be saved once the window is closing.
  const save = trailing<undefined>(async () => {
    const saved = loaded.then(() => call("save_drafts", { chat, drafts: stackOf(chat) }));
    useFailures.setState({ [chat]: await saved.then(() => undefined, asAppError) });
  });
  orToast(loaded);
  const keeper = { loaded: loaded.catch(() => void keepers.delete(chat)), save };
  keepers.set(chat, keeper);
  return keeper;
}

function setStack(chat: NodeId, drafts: Draft[]) {
  useDrafts.setState({ [chat]: drafts });
  saveDrafts(chat);
}

export function saveDrafts(chat: NodeId) {
  keeperOf(chat).save(undefined);
}

export function useSaveFailure(chat: NodeId): AppError | undefined {
  return useFailures((failures) => failures[chat]);
}

/** Resolves once the chat's stored drafts are in its composer. */
export function loadDrafts(chat: NodeId): Promise<void> {
  return keeperOf(chat).loaded;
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

/** What the edit set aside comes back. */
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
