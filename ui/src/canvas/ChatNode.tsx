import { Handle, Position, type NodeProps } from "@xyflow/react";
import { GitBranch, LoaderCircle, MessageSquare } from "lucide-react";
import { memo, type MouseEvent } from "react";
import type { Chat, NodeId } from "../api/generated";
import { counted } from "../format/quantities";
import { openChat, useNavigation } from "../state/navigation";
import { useLiveAnswer } from "../state/threads";
import { useWorkspace } from "../state/workspace";
import { excerpt } from "./excerpt";
import { BRANCH_HANDLES, type ChatFlowNode } from "./flowNodes";
import { CHAT_SIZE } from "./geometry";
import { NodeMenu } from "./NodeMenu";
import "./nodes.css";

/** More than the node has room for. Past this length a streamed token no longer redraws it. */
const SHOWN_CHARACTERS = 200;

const BRANCH_END = { className: "branch-handle", isConnectable: false, "aria-hidden": true };

export function ChatNode({ id }: NodeProps<ChatFlowNode>) {
  return <ChatCard id={id} />;
}

/** With one of these held, a click only adds the node to the selection. */
const selects = (event: MouseEvent) => event.shiftKey || event.ctrlKey || event.metaKey;

const ChatCard = memo(function ChatCard({ id }: { id: NodeId }) {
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
        title="Attach a repository or a note here"
      />
      {/* The title bar selects the node and shows the chat; the body also puts the cursor in it. */}
      <header onClick={(event) => selects(event) || openChat(id, { cursor: false })}>
        {chat.branched_from === null ? <MessageSquare /> : <GitBranch />}
        <strong className="truncate">{chat.title}</strong>
        <NodeMenu node={id} />
      </header>
      <div className="node-section" onClick={(event) => selects(event) || openChat(id)}>
        {chat.last_message === null ? (
          <p className="caption">{open ? "No messages yet." : "No messages yet. Click to ask."}</p>
        ) : (
          <LastTurn chat={chat} />
        )}
      </div>
      {/* These come after the attachments' handle, because an edge with no handle id uses the first handle. */}
      <Handle {...BRANCH_END} id={BRANCH_HANDLES.targetHandle} type="target" position={Position.Top} />
      <Handle {...BRANCH_END} id={BRANCH_HANDLES.sourceHandle} type="source" position={Position.Bottom} />
    </div>
  );
});

function LastTurn({ chat }: { chat: Chat }) {
  const streamed = useLiveAnswer(chat.node.id, SHOWN_CHARACTERS);
  const answer = excerpt(streamed ?? chat.last_answer ?? "");
  return (
    <>
      <p className="truncate chat-node-message">{chat.last_message}</p>
      {(answer || chat.streaming) && <p className="caption chat-node-answer">{answer}</p>}
      <p className="chat-node-footer" data-streaming={chat.streaming}>
        {chat.streaming && <LoaderCircle className="spin" />}
        {chat.streaming ? "Answering…" : counted(chat.turns, "turn")}
        {!chat.streaming && chat.awaited_answers > 0 && ` · ${counted(chat.awaited_answers, "answer")} to paste`}
      </p>
    </>
  );
}
