import { useRef, useState } from "react";
import { asAppError, call } from "../api/core";
import type { AppError, Draft, NodeId } from "../api/generated";
import { copyText } from "../api/system";
import { toast } from "../controls/toasts";
import { filesAndTokens } from "../format/quantities";
import { useWorkspace } from "../state/workspace";
import { afterSending } from "./draft";
import { changeDraft, currentDraft } from "./drafts";

type Way = "send" | "copy";

const ways: Record<Way, (chat: NodeId, draft: Draft) => Promise<void>> = {
  async send(chat, draft) {
    await call("send", { chat, draft });
    changeDraft(chat, (current) => afterSending(current, draft));
  },

  async copy(chat, draft) {
    const { text, manifest } = await call("prompt_text", { chat, draft });
    await copyText(text);
    const size = filesAndTokens(manifest.usage.files, manifest.usage.total);
    const cuts = manifest.notices
      .filter(({ kind }) => kind === "cut" || kind === "history")
      .map((notice) => notice.text);
    if (cuts.length > 0)
      toast({ tone: "warning", title: "Prompt copied, with cuts", detail: `${size}. ${cuts.join(" ")}` });
    else toast({ tone: "success", title: "Prompt copied", detail: `${size}. Paste it into any chat.` });
  },
};

/** Sends or copies the draft as it stands. A failure leaves the draft alone, and is shown until something changes. */
export function useSubmit(chat: NodeId, draft: Draft) {
  const [underWay, setUnderWay] = useState<Way | null>(null);
  const [failure, setFailure] = useState<{ error: AppError; draft: Draft; revision: number } | null>(null);
  // State would be a render too late for a key that is held down.
  const locked = useRef(false);
  const revision = useWorkspace((state) => state.revision);

  async function submit(way: Way) {
    const draft = currentDraft(chat);
    if (locked.current || !draft.text.trim()) return;
    locked.current = true;
    setUnderWay(way);
    setFailure(null);
    try {
      await ways[way](chat, draft);
    } catch (thrown) {
      setFailure({ error: asAppError(thrown), draft, revision: useWorkspace.getState().revision });
    } finally {
      locked.current = false;
      setUnderWay(null);
    }
  }

  const current = failure?.draft === draft && failure.revision === revision;
  return { submit: (way: Way) => void submit(way), underWay, error: current ? failure.error : null };
}
