import { Handle, Position, type NodeProps } from "@xyflow/react";
import { LoaderCircle, MessageSquare, PanelRight } from "lucide-react";
import type { Chat } from "../api/generated";
import { useLiveAnswer } from "../chat/threads";
import { MenuItem, MenuSeparator } from "../controls/Menu";
import { exact } from "../format/quantities";
import { openChat, useNavigation } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { RepoChecks } from "./AttachmentChecks";
import { excerpt } from "./excerpt";
import type { ChatFlowNode } from "./flowNodes";
import { CHAT_SIZE } from "./geometry";
import { NodeMenu } from "./NodeMenu";
import "./nodes.css";

/** More than the node has room for. Past this length a streamed token no longer redraws it. */
const SHOWN_CHARACTERS = 200;

export function ChatNode({ id }: NodeProps<ChatFlowNode>) {
  const chat = useWorkspace((state) => state.chats[id]);
  const open = useNavigation((state) => state.chat === id);
  if (!chat) return null;
  return (
    <div className="node chat-node" data-open={open} style={{ width: CHAT_SIZE.width }}>
      <Handle
        role="img"
        type="target"
        position={Position.Left}
        aria-label="Attachments"
        title="Attach a repository here"
      />
      {/* The title bar selects the node and shows the chat; the body also puts the cursor in it. */}
      <header onClick={() => openChat(id, { cursor: false })}>
        <MessageSquare />
        <strong className="truncate">{chat.title}</strong>
        <NodeMenu node={id}>
          <MenuItem icon={PanelRight} onSelect={() => openChat(id)}>
            Open
          </MenuItem>
          <MenuSeparator />
          <RepoChecks chat={id} />
        </NodeMenu>
      </header>
      <div className="node-section" onClick={() => openChat(id)}>
        {chat.last_message === null ? (
          <p className="caption">{open ? "No messages yet." : "No messages yet. Click to ask."}</p>
        ) : (
          <LastTurn chat={chat} />
        )}
      </div>
    </div>
  );
}

function LastTurn({ chat }: { chat: Chat }) {
  const streamed = useLiveAnswer(chat.node.id, SHOWN_CHARACTERS);
  const answer = excerpt(streamed ?? chat.last_answer ?? "");
  return (
    <>
      <p className="truncate chat-node-message">{chat.last_message}</p>
      {answer && <p className="caption chat-node-answer">{answer}</p>}
      <p className="chat-node-footer" data-streaming={chat.streaming}>
        {chat.streaming && <LoaderCircle className="spin" />}
        {chat.streaming ? "Answering…" : `${exact(chat.turns)} ${chat.turns === 1 ? "turn" : "turns"}`}
      </p>
    </>
  );
}
