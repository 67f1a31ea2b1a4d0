import { Download, ScrollText } from "lucide-react";
import { useState } from "react";
import type { Chat } from "../api/generated";
import { IconButton } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { TutorSwitch } from "../learner/TutorSwitch";
import { editChat } from "../state/chats";
import { exportChat } from "./exportChat";
import { TextDialog } from "./TextDialog";

/** The buttons beside a chat's title. */
export function ChatTools({ chat }: { chat: Chat }) {
  const [instructing, setInstructing] = useState(false);
  return (
    <div className="chat-tools">
      <TutorSwitch chat={chat.node.id} />
      <IconButton
        icon={ScrollText}
        label={chat.instructions ? "Instructions (in use)" : "Instructions"}
        data-in-use={chat.instructions !== ""}
        onClick={() => setInstructing(true)}
      />
      <IconButton
        icon={Download}
        label="Export as Markdown"
        disabled={chat.turns === 0}
        onClick={() => orToast(exportChat(chat))}
      />
      {instructing && (
        <TextDialog
          title="Instructions for this chat"
          description="They go with every message here, and into its branches."
          label="Instructions"
          placeholder="Answer in Norwegian. I know Python, but not Go."
          initial={chat.instructions}
          confirm="Save"
          onConfirm={(value) => editChat(chat.node.id, { field: "instructions", value })}
          onClose={() => setInstructing(false)}
        />
      )}
    </div>
  );
}
