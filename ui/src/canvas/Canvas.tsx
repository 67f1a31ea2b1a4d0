import { Background, ReactFlow, ReactFlowProvider, SelectionMode, useReactFlow, useViewportStore } from "@xyflow/react";
import "@xyflow/react/base.css";
import { Workflow } from "lucide-react";
import { VisuallyHidden } from "radix-ui";
import { useCallback, useEffect, useRef, useState, type MouseEvent } from "react";
import { call } from "../api/core";
import type { Canvas as CanvasInfo, Viewport } from "../api/generated";
import { CANVAS_REGION, useSpaceHeld } from "../controls/keyboard";
import { Placeholder } from "../controls/Placeholder";
import { orToast } from "../controls/toasts";
import { useNavigation } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { addNote } from "./actions";
import { AttachmentEdge } from "./AttachmentEdge";
import { BranchEdge } from "./BranchEdge";
import { CanvasMenu, type MenuTarget } from "./CanvasMenu";
import { ChatNode } from "./ChatNode";
import type { FlowNode } from "./flowNodes";
import { FAR_ZOOM, FIT, GRID, MIN_ZOOM } from "./geometry";
import { setMountedCanvas, spotUnder } from "./mounted";
import { NoteNode } from "./NoteNode";
import { usePreferences } from "./preferences";
import { RepoNode } from "./RepoNode";
import { EditToolbar, ViewToolbar } from "./Toolbars";
import { useCanvasKeys } from "./useCanvasKeys";
import { useConnecting } from "./useConnecting";
import { useGraph } from "./useGraph";
import { useReveal } from "./useReveal";
import { useUncoverChatNode } from "./useUncoverChatNode";
import "./Canvas.css";

const nodeTypes = { repo: RepoNode, chat: ChatNode, note: NoteNode };
const edgeTypes = { attachment: AttachmentEdge, branch: BranchEdge };

const SNAP_GRID: [number, number] = [GRID, GRID];
const MIDDLE_BUTTON = [1];
const ADDS_TO_SELECTION = ["Shift", "Control", "Meta"];

export function Canvas({ canvas }: { canvas: CanvasInfo }) {
  return (
    <ReactFlowProvider key={canvas.id}>
      <Pane canvas={canvas} />
    </ReactFlowProvider>
  );
}

function Pane({ canvas }: { canvas: CanvasInfo }) {
  const pane = useRef<HTMLDivElement>(null);
  const flow = useReactFlow<FlowNode>();
  const { graph, select } = useGraph();
  const snap = usePreferences((state) => state.snap);
  const far = useViewportStore(({ transform: [, , zoom] }) => zoom < FAR_ZOOM);
  const [menu, setMenu] = useState<MenuTarget | null>(null);
  const [first] = useState(() => {
    const { viewport } = useWorkspace.getState();
    return { viewport, fit: !viewport && graph.nodes.length > 0 && !useNavigation.getState().toReveal };
  });

  useEffect(() => {
    if (pane.current) setMountedCanvas({ flow, pane: pane.current, select });
    return () => setMountedCanvas(null);
  }, [flow, select]);
  useReveal(pane, graph.nodes);
  useUncoverChatNode(pane);
  useCanvasKeys();
  const spaceHeld = useSpaceHeld();
  const connecting = useConnecting();

  const saveViewport = useCallback(
    (_event: unknown, viewport: Viewport) => {
      // A pan may end after another canvas has opened.
      if (useWorkspace.getState().canvas !== canvas.id) return;
      useWorkspace.setState({ viewport });
      orToast(call("set_viewport", { viewport }));
    },
    [canvas.id],
  );

  function onContextMenu(event: MouseEvent) {
    const { target, clientX: x, clientY: y } = event;
    // Fields keep the system's menu. The events of menus and dialogs come here too, through their portals.
    if (!(target instanceof Element) || !pane.current?.contains(target)) return;
    if (target.closest("input, [contenteditable], .canvas-toolbar")) return;
    event.preventDefault();
    const node = flow.getNode(target.closest(".react-flow__node")?.getAttribute("data-id") ?? "");
    const onSelection = node?.selected === true || target.matches(".react-flow__nodesselection-rect");
    const nodes = onSelection ? graph.nodes.filter(({ selected }) => selected) : node ? [node] : [];
    const ids = nodes.map(({ id }) => id);
    select(ids);
    setMenu({ point: { x, y }, nodes: ids });
  }

  function onDoubleClick({ target, clientX: x, clientY: y }: MouseEvent) {
    if (target instanceof Element && target.matches(".react-flow__pane")) orToast(addNote(spotUnder({ x, y })));
  }

  return (
    <div
      ref={pane}
      className="canvas"
      data-far={far}
      tabIndex={-1}
      {...CANVAS_REGION}
      {...{ onContextMenu, onDoubleClick }}
    >
      <VisuallyHidden.Root asChild>
        <h1>{canvas.name}</h1>
      </VisuallyHidden.Root>
      <EditToolbar />
      <ReactFlow
        {...graph}
        {...connecting}
        aria-label="Canvas"
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        defaultViewport={first.viewport ?? undefined}
        fitView={first.fit}
        fitViewOptions={FIT}
        onMoveEnd={saveViewport}
        connectionRadius={48}
        connectOnClick={false}
        nodeDragThreshold={3}
        snapToGrid={snap}
        snapGrid={SNAP_GRID}
        minZoom={MIN_ZOOM}
        maxZoom={1.5}
        panOnScroll
        panOnDrag={spaceHeld || MIDDLE_BUTTON}
        selectionOnDrag
        selectionMode={SelectionMode.Partial}
        selectionKeyCode={null}
        multiSelectionKeyCode={ADDS_TO_SELECTION}
        zoomOnDoubleClick={false}
        edgesFocusable={false}
        elevateEdgesOnSelect={false}
        // React Flow would handle these two keys in the whole window, and take Delete and Space from the chat's
        // buttons.
        deleteKeyCode={null}
        panActivationKeyCode={null}
        attributionPosition="top-right"
      >
        {!far && <Background gap={2 * GRID} size={2} />}
        <ViewToolbar empty={graph.nodes.length === 0} />
      </ReactFlow>
      {graph.nodes.length === 0 && (
        <div className="canvas-empty">
          <Placeholder icon={Workflow} title="An empty canvas">
            <p>Paste a repository URL or drop a folder here.</p>
            <p>Double-click to write a note.</p>
          </Placeholder>
        </div>
      )}
      {menu && <CanvasMenu key={JSON.stringify(menu)} target={menu} onClose={() => setMenu(null)} />}
    </div>
  );
}
