import { ClipboardPaste } from "lucide-react";
import { useState } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { call } from "../api/core";
import type { Draft, NodeId } from "../api/generated";
import { TextDialog } from "../chat/TextDialog";
import { Button } from "../controls/Button";
import { useNavigation } from "../state/navigation";
import { draftWasSent } from "./drafts";

/** The chats whose prompt was copied, and whose answer may be fetched from elsewhere after a restart. */
const useAwaited = create<Partial<Record<NodeId, boolean>>>()(persist(() => ({}), { name: "awaited-answers" }));

export function awaitAnswer(chat: NodeId, awaited: boolean) {
  useAwaited.setState({ [chat]: awaited || undefined });
}

/** The second half of Copy prompt. */
export function PasteAnswer({ chat, draft }: { chat: NodeId; draft: Draft }) {
  const awaited = useAwaited((all) => all[chat]);
  const [pasting, setPasting] = useState(false);
  if (!awaited || !draft.text.trim()) return null;

  async function add(answer: string) {
    await call("paste_answer", { chat, draft, answer });
    setPasting(false);
    awaitAnswer(chat, false);
    draftWasSent(chat, draft);
    useNavigation.setState({ wantsCursor: true });
  }

  return (
    <div className="composer-banner">
      <ClipboardPaste />
      <span className="truncate">Got an answer to the copied prompt?</span>
      <Button small aria-haspopup="dialog" onClick={() => setPasting(true)}>
        Paste answer
      </Button>
      {pasting && (
        <TextDialog
          title="Paste the answer"
          description="It joins the thread, and its citations are checked against the prompt."
          label="Answer"
          placeholder="Use the other chat’s Copy button, which keeps code and formulas."
          confirm="Add to the thread"
          onConfirm={add}
          onClose={() => setPasting(false)}
        />
      )}
    </div>
  );
}
