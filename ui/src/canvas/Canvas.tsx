import { Background, ReactFlow, ReactFlowProvider, useReactFlow, type Connection, type Edge } from "@xyflow/react";
import "@xyflow/react/base.css";
import { Workflow } from "lucide-react";
import { VisuallyHidden } from "radix-ui";
import { useRef, useState } from "react";
import { call } from "../api/core";
import type { Point, Viewport } from "../api/generated";
import { Placeholder } from "../controls/Placeholder";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";
import { addChat, addRepo, startFrom } from "./actions";
import { AttachmentEdge } from "./AttachmentEdge";
import { ChatNode } from "./ChatNode";
import { room, type FlowNode } from "./flowNodes";
import { CHAT_SIZE, MIN_ZOOM, PAIR_SIZE, REPO_SIZE, spotAmong, type Side, type Size } from "./geometry";
import { RepoNode } from "./RepoNode";
import { AddToolbar, ViewToolbar } from "./Toolbars";
import { useArrival } from "./useArrival";
import { useCanvasKeys } from "./useCanvasKeys";
import { useClearOfPanel } from "./useClearOfPanel";
import { useGraph } from "./useGraph";
import "./Canvas.css";

const nodeTypes = { repo: RepoNode, chat: ChatNode };
const edgeTypes = { attachment: AttachmentEdge };

function attach({ source, target }: Connection) {
  orToast(call("attach", { source, target }));
}

function isNewAttachment({ source, target }: Connection | Edge): boolean {
  return !useWorkspace.getState().edges.some((edge) => edge.source === source && edge.target === target);
}

function saveViewport(_event: unknown, viewport: Viewport) {
  orToast(call("set_viewport", { viewport }));
}

export function Canvas() {
  return (
    <ReactFlowProvider>
      <Pane />
    </ReactFlowProvider>
  );
}

function Pane() {
  const pane = useRef<HTMLDivElement>(null);
  const flow = useReactFlow<FlowNode>();
  const graph = useGraph();
  const [savedViewport] = useState(useWorkspace.getState().viewport);

  /** A free spot near the middle of what is in view, lined up with a node of the same `kind`. */
  function spotFor(size: Size, side: Side, kind?: FlowNode["type"]): Point {
    const { x, y, width, height } = pane.current?.getBoundingClientRect() ?? new DOMRect();
    const middle = flow.screenToFlowPosition({ x: x + width / 2, y: y + height / 2 });
    const wanted = { x: Math.round(middle.x - size.width / 2), y: Math.round(middle.y - size.height / 2) };
    const peers = graph.nodes.filter((node) => node.type === kind).map(room);
    return spotAmong(peers, wanted, size, graph.nodes.map(room), side);
  }

  useArrival(pane, graph.nodes);
  useClearOfPanel(pane);
  const onKeyDown = useCanvasKeys(pane, (text) => orToast(startFrom(text, spotFor(PAIR_SIZE, "right"))));

  return (
    <div ref={pane} className="canvas" tabIndex={-1} onKeyDown={onKeyDown}>
      <VisuallyHidden.Root asChild>
        <h1>Canvas</h1>
      </VisuallyHidden.Root>
      <AddToolbar
        onAddRepo={() => orToast(addRepo(spotFor(REPO_SIZE, "left", "repo")))}
        onAddChat={() => orToast(addChat(spotFor(CHAT_SIZE, "right", "chat")))}
      />
      <ReactFlow
        {...graph}
        aria-label="Canvas"
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        defaultViewport={savedViewport ?? undefined}
        onMoveEnd={saveViewport}
        onConnect={attach}
        isValidConnection={isNewAttachment}
        connectionRadius={48}
        nodeDragThreshold={3}
        minZoom={MIN_ZOOM}
        maxZoom={1.5}
        panOnScroll
        zoomOnDoubleClick={false}
        edgesFocusable={false}
        elevateEdgesOnSelect={false}
        // Both would listen to the whole window, and take Delete and Space from the chat panel's buttons.
        deleteKeyCode={null}
        panActivationKeyCode={null}
        attributionPosition="top-right"
      >
        <Background gap={24} size={2} />
        <ViewToolbar />
      </ReactFlow>
      {graph.nodes.length === 0 && (
        <div className="canvas-empty">
          <Placeholder icon={Workflow} title="An empty canvas">
            Paste a repository URL here, or add a repository and a chat and join the two.
          </Placeholder>
        </div>
      )}
    </div>
  );
}
