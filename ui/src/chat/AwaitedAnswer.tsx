import { ClipboardPaste } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { NodeId, Turn } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { Callout, FieldError } from "../controls/Callout";
import { toast } from "../controls/toasts";
import { copyPrompt } from "../manifest/copyPrompt";
import { useModel } from "../models/useModel";
import { openWithText } from "../state/chats";
import { focusComposer } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { regenerate, useAnswering } from "./regenerate";
import { TextDialog } from "./TextDialog";

/** Shown in place of the answer of a turn whose prompt was copied. */
export function AwaitedAnswer({ chat, turn: { id: turn, message } }: { chat: NodeId; turn: Turn }) {
  const [pasting, setPasting] = useState(false);
  const { attempt, busy, error } = useAttempt();
  const answering = useAnswering(chat);
  const model = useModel(useWorkspace((state) => state.chats[chat]?.model ?? null));

  async function paste(answer: string) {
    await call("paste_answer", { chat, turn, answer });
    setPasting(false);
    focusComposer();
  }

  async function discard() {
    await call("discard_turn", { chat, turn });
    focusComposer();
    const action = { label: "Edit its message", run: () => openWithText(chat, message) };
    toast({ tone: "neutral", title: "Discarded the copied prompt", action });
  }

  const copyAgain = async () => copyPrompt(await call("copy_turn", { chat, turn }));
  const doing = (work: () => Promise<unknown>) => ({
    disabled: answering && !busy,
    onClick: () => void (busy || attempt(work)),
  });
  const actions = (
    <>
      <Button small variant="primary" aria-haspopup="dialog" onClick={() => setPasting(true)}>
        Paste answer
      </Button>
      <Button small {...doing(copyAgain)}>
        Copy again
      </Button>
      {model && (
        <Button small title={`Sends this message to ${model.label}`} {...doing(() => regenerate(chat, turn, null))}>
          Ask the model
        </Button>
      )}
      <Button small variant="quiet" {...doing(discard)}>
        Discard
      </Button>
    </>
  );

  return (
    <>
      <Callout tone="neutral" icon={ClipboardPaste} title="Waiting for its answer" actions={actions}>
        Paste the prompt into any chat, and its reply here. Until then, later messages leave this one out.
      </Callout>
      <FieldError error={error} />
      {pasting && (
        <TextDialog
          title="Paste the answer"
          description="It joins this message, and its citations are checked against the prompt that you copied."
          label="Answer"
          placeholder="Use the other chat’s Copy button, which keeps code and formulas."
          confirm="Add to the thread"
          onConfirm={paste}
          onClose={() => setPasting(false)}
        />
      )}
    </>
  );
}
