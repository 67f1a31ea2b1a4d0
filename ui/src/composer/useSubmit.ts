import { useRef, useState } from "react";
import { asAppError, call } from "../api/core";
import type { AppError, Code, Draft, ModelId, NodeId } from "../api/generated";
import { withVault } from "../credentials/vault";
import { copyPrompt } from "../manifest/copyPrompt";
import { useSought } from "../state/chats";
import { currentDraft, draftWasSent } from "../state/drafts";
import { widenPanelFor } from "../state/panel";
import { useWorkspace } from "../state/workspace";
import type { Comparing } from "./Comparing";

export type Way = "send" | "copy";

/** The preview shows these too, with their fixes, and knows when they are mended. */
const PREVIEWED: Code[] = [
  "unknown-alias",
  "not-pulled",
  "file-not-found",
  "file-excluded",
  "invalid-range",
  "invalid-mention",
  "message-too-long",
];

const ways: Record<Way, (chat: NodeId, draft: Draft, comparing: Comparing) => Promise<void>> = {
  async send(chat, draft, { models, clear }) {
    if (models) {
      const [turn] = await withVault(() => call("compare", { chat, draft, models }));
      if (turn) useSought.setState({ sought: { chat, turn, gently: false } });
      widenPanelFor(models.length);
      clear();
    } else await withVault(() => call("send", { chat, draft }));
    draftWasSent(chat, draft);
  },

  async copy(chat, draft) {
    const prompt = await call("copy_prompt", { chat, draft });
    draftWasSent(chat, draft);
    await copyPrompt(prompt);
  },
};

/** Sends or copies the draft as it stands. A failure leaves the draft alone, and is shown until it or the model changes. */
export function useSubmit(chat: NodeId, draft: Draft, comparing: Comparing) {
  const [underWay, setUnderWay] = useState<Way | null>(null);
  const [failure, setFailure] = useState<{ error: AppError; draft: Draft; model: ModelId | null } | null>(null);
  // State would be a render too late for a key that is held down.
  const locked = useRef(false);
  const model = useWorkspace((state) => state.chats[chat]?.model ?? state.settings.default_model);

  async function submit(way: Way, asTyped: boolean) {
    const draft = currentDraft(chat);
    if (locked.current || !draft.text.trim()) return;
    locked.current = true;
    setUnderWay(way);
    setFailure(null);
    try {
      await ways[way](chat, asTyped ? { ...draft, as_typed: true } : draft, comparing);
    } catch (thrown) {
      const error = asAppError(thrown);
      if (!PREVIEWED.includes(error.code)) setFailure({ error, draft, model });
    } finally {
      locked.current = false;
      setUnderWay(null);
    }
  }

  const current = failure?.draft === draft && failure.model === model;
  return {
    submit: (way: Way, { asTyped = false } = {}) => void submit(way, asTyped),
    underWay,
    error: current ? failure.error : null,
  };
}
