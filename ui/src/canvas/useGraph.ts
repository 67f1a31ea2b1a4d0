import type { Edge, OnEdgesChange, OnNodesChange } from "@xyflow/react";
import { useCallback, useEffect, useState } from "react";
import { call } from "../api/core";
import { orToast } from "../controls/toasts";
import type { State } from "../state/reducer";
import { useWorkspace } from "../state/workspace";
import { reconcile, type FlowNode } from "./flowNodes";

function flowEdges(drawn: Edge[], { edges }: State): Edge[] {
  const drawnById = new Map(drawn.map((edge) => [edge.id, edge]));
  return edges.map((edge) => drawnById.get(edge.id) ?? { ...edge, type: "attachment", ariaLabel: "Attachment" });
}

/** The nodes and edges as React Flow wants them. A move is saved when it ends. */
export function useGraph() {
  const [nodes, setNodes] = useState(() => reconcile([], useWorkspace.getState()));
  const [edges, setEdges] = useState(() => flowEdges([], useWorkspace.getState()));

  useEffect(() => {
    function follow(state: State, previous?: State) {
      if (state.repos !== previous?.repos || state.chats !== previous.chats)
        setNodes((drawn) => reconcile(drawn, state));
      if (state.edges !== previous?.edges) setEdges((drawn) => flowEdges(drawn, state));
    }
    // An event may have come between the first render and now.
    follow(useWorkspace.getState());
    return useWorkspace.subscribe(follow);
  }, []);

  const onNodesChange: OnNodesChange<FlowNode> = useCallback((changes) => {
    setNodes((drawn) => changes.applyTo(drawn));
    const moved = changes
      .getByType("position")
      .flatMap(({ id, position, dragging }) => (position && !dragging ? [{ id, ...position }] : []));
    if (moved.length > 0) orToast(call("move_nodes", { nodes: moved }));
  }, []);

  const onEdgesChange: OnEdgesChange = useCallback((changes) => setEdges((drawn) => changes.applyTo(drawn)), []);

  return { nodes, edges, onNodesChange, onEdgesChange };
}
