import { useRef, useState } from "react";
import { asAppError, call } from "../api/core";
import type { AppError, Code, Draft, NodeId, NoticeKind } from "../api/generated";
import { copyText } from "../api/system";
import { toast } from "../controls/toasts";
import { withVault } from "../credentials/vault";
import { filesAndTokens } from "../format/quantities";
import { useWorkspace } from "../state/workspace";
import { afterSending } from "./draft";
import { changeDraft, currentDraft } from "./drafts";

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

const ways: Record<Way, (chat: NodeId, draft: Draft) => Promise<void>> = {
  async send(chat, draft) {
    await withVault(() => call("send", { chat, draft }));
    changeDraft(chat, (current) => afterSending(current, draft));
  },

  async copy(chat, draft) {
    const { text, manifest } = await call("prompt_text", { chat, draft });
    await copyText(text);
    const size = filesAndTokens(manifest.usage.files, manifest.usage.total);
    const told = (...kinds: NoticeKind[]) =>
      manifest.notices.flatMap(({ kind, text }) => (kinds.includes(kind) ? [text] : []));
    const cuts = told("cut", "history");
    const detail = [`${size}.`, ...cuts, ...told("masked")].join(" ");
    if (cuts.length > 0) toast({ tone: "warning", title: "Prompt copied, with cuts", detail });
    else toast({ tone: "success", title: "Prompt copied", detail: `${detail} Paste it into any chat.` });
  },
};

/** Sends or copies the draft as it stands. A failure leaves the draft alone, and is shown until the draft changes. */
export function useSubmit(chat: NodeId, draft: Draft) {
  const [underWay, setUnderWay] = useState<Way | null>(null);
  const [failure, setFailure] = useState<{ error: AppError; draft: Draft } | null>(null);
  // State would be a render too late for a key that is held down.
  const locked = useRef(false);
  const hasModel = useWorkspace((state) => state.settings.model !== null);

  async function submit(way: Way) {
    const draft = currentDraft(chat);
    if (locked.current || !draft.text.trim()) return;
    locked.current = true;
    setUnderWay(way);
    setFailure(null);
    try {
      await ways[way](chat, draft);
    } catch (thrown) {
      const error = asAppError(thrown);
      if (!PREVIEWED.includes(error.code)) setFailure({ error, draft });
    } finally {
      locked.current = false;
      setUnderWay(null);
    }
  }

  const current = failure?.draft === draft && !(failure.error.code === "no-model" && hasModel);
  return { submit: (way: Way) => void submit(way), underWay, error: current ? failure.error : null };
}
