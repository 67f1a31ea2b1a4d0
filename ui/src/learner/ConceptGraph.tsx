import {
  Background,
  Handle,
  MarkerType,
  Position,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  type Edge,
  type Node,
  type NodeProps,
  type OnNodesChange,
} from "@xyflow/react";
import "@xyflow/react/base.css";
import { Maximize, Minus, Plus } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import type { ConceptLink, ConceptView, Knowledge, Point } from "../api/generated";
import { IconButton } from "../controls/Button";
import { CONCEPT_SIZE, layOut } from "./layout";
import { selectConcept, useKnowledgeView } from "./state";
import { ConceptMarks } from "./StateMark";
import "./graph.css";

type ConceptNode = Node<{ concept: ConceptView }, "concept">;

const FIT_ALL = { maxZoom: 1, padding: { x: "24px", y: "56px" } } as const;
/** Any smaller and a statement cannot be read, so a large graph opens on a part of itself. */
const LEGIBLE = 0.7;
const MARGIN = 24;

const nodeTypes = { concept: Card };

/** An id may be any text, and React Flow puts its own in selectors. */
const flowId = (id: string) => `c${encodeURIComponent(id)}`;

export function ConceptGraph({ knowledge }: { knowledge: Knowledge }) {
  return (
    <ReactFlowProvider>
      <Pane knowledge={knowledge} />
    </ReactFlowProvider>
  );
}

function Pane({ knowledge: { concepts, links } }: { knowledge: Knowledge }) {
  const pane = useRef<HTMLDivElement>(null);
  const flow = useReactFlow<ConceptNode>();
  const selected = useKnowledgeView((state) => state.concept);

  // The layout depends only on ids and links, so a new answer does not recompute it.
  const shape = JSON.stringify([concepts.map(({ id }) => id), links]);
  const corners = useMemo(() => layOut(...(JSON.parse(shape) as [string[], ConceptLink[]])), [shape]);
  const nodes = useMemo(
    () => concepts.map((concept) => toNode(concept, corners.get(concept.id), concept.id === selected)),
    [concepts, corners, selected],
  );
  const edges = useMemo(() => links.map((link) => toEdge(link, selected)), [links, selected]);

  // Opening a concept narrows the pane, and one may be opened from outside it.
  useEffect(() => {
    const corner = selected === null ? undefined : corners.get(selected);
    const room = pane.current;
    if (!corner || !room) return;
    const keepInView = () => {
      const { x, y, zoom } = flow.getViewport();
      const shift = (start: number, length: number, end: number) =>
        Math.max(16 - start, Math.min(0, end - 16 - start - length * zoom));
      const dx = shift(x + corner.x * zoom, CONCEPT_SIZE.width, room.clientWidth);
      const dy = shift(y + corner.y * zoom, CONCEPT_SIZE.height, room.clientHeight);
      if (dx !== 0 || dy !== 0) void flow.setViewport({ x: x + dx, y: y + dy, zoom });
    };
    const observer = new ResizeObserver(keepInView);
    observer.observe(room);
    return () => observer.disconnect();
  }, [corners, flow, selected]);

  function setFirstViewport() {
    const room = pane.current;
    if (!room) return;
    const all = flow.getNodesBounds(nodes);
    const fits = all.width * LEGIBLE < room.clientWidth && all.height * LEGIBLE < room.clientHeight;
    const first =
      nodes.find((node) => node.selected) ?? nodes.find((node) => node.data.concept.state === "missed") ?? nodes[0];
    if (fits || !first) {
      void flow.fitView(FIT_ALL);
      return;
    }
    // Centres on that concept, as far as possible without leaving empty space on one side.
    const offset = (middle: number, length: number, space: number) =>
      Math.min(MARGIN, Math.max(space / 2 - middle * LEGIBLE, space - length * LEGIBLE - MARGIN));
    void flow.setViewport({
      x: offset(first.position.x + CONCEPT_SIZE.width / 2, all.width, room.clientWidth),
      y: offset(first.position.y + CONCEPT_SIZE.height / 2, all.height, room.clientHeight),
      zoom: LEGIBLE,
    });
  }

  const onNodesChange: OnNodesChange<ConceptNode> = (changes) => {
    const id = changes.getByType("select").find((change) => change.selected)?.id;
    const picked = nodes.find((node) => node.id === id);
    if (picked) selectConcept(picked.data.concept.id);
  };

  return (
    <div ref={pane} className="concept-graph">
      <ReactFlow
        aria-label="Knowledge graph"
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        onInit={setFirstViewport}
        onNodesChange={onNodesChange}
        onPaneClick={() => selectConcept(null)}
        nodesDraggable={false}
        nodesConnectable={false}
        edgesFocusable={false}
        minZoom={0.1}
        maxZoom={1.5}
        panOnScroll
        zoomOnDoubleClick={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        attributionPosition="bottom-right"
      >
        <Background gap={24} size={2} />
      </ReactFlow>
      <div className="graph-tools" role="group" aria-label="View">
        <IconButton small icon={Minus} label="Zoom out" onClick={() => void flow.zoomOut()} />
        <IconButton small icon={Plus} label="Zoom in" onClick={() => void flow.zoomIn()} />
        <IconButton small icon={Maximize} label="Fit all concepts" onClick={() => void flow.fitView(FIT_ALL)} />
        {links.length > 0 && <span className="graph-key">is needed for</span>}
        {links.some(({ type }) => type === "supports") && <span className="graph-key graph-key-dashed">supports</span>}
      </div>
    </div>
  );
}

function toNode(concept: ConceptView, corner: Point | undefined, selected: boolean): ConceptNode {
  return {
    id: flowId(concept.id),
    type: "concept",
    position: corner ?? { x: 0, y: 0 },
    data: { concept },
    selected,
    ariaRole: "button",
    ...CONCEPT_SIZE,
    measured: CONCEPT_SIZE,
  };
}

function toEdge({ from, to, type }: ConceptLink, selected: string | null): Edge {
  const color = from === selected || to === selected ? "var(--accent)" : "var(--control)";
  return {
    id: [type, flowId(from), flowId(to)].join(" "),
    source: flowId(from),
    target: flowId(to),
    selectable: false,
    // The panel lists a concept's links in words.
    domAttributes: { "aria-hidden": true },
    style: { stroke: color, strokeWidth: 1.5, strokeDasharray: type === "supports" ? "4 4" : undefined },
    markerEnd: { type: MarkerType.ArrowClosed, color, width: 14, height: 14 },
  };
}

function Card({ data: { concept } }: NodeProps<ConceptNode>) {
  const state = concept.kind === "misconception" && concept.state !== "known" ? "missed" : concept.state;
  return (
    <div className="concept-node" data-state={state} title={concept.statement}>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <ConceptMarks concept={concept} /> <span className="concept-statement">{concept.statement}</span>
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </div>
  );
}
