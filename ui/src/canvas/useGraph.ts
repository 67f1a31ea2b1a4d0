import type { OnEdgesChange, OnNodesChange } from "@xyflow/react";
import { useCallback, useEffect, useState } from "react";
import { call } from "../api/core";
import type { NodeId } from "../api/generated";
import { orToast } from "../controls/toasts";
import type { State } from "../state/reducer";
import { useWorkspace } from "../state/workspace";
import { reconcile, reconcileEdges, type FlowNode } from "./flowNodes";

/** The nodes and edges as React Flow wants them. A move is saved when it ends. */
export function useGraph() {
  const [nodes, setNodes] = useState(() => reconcile([], useWorkspace.getState()));
  const [edges, setEdges] = useState(() => reconcileEdges([], useWorkspace.getState()));

  useEffect(() => {
    function follow(state: State, previous?: State) {
      const changed = (...parts: (keyof State)[]) => parts.some((part) => state[part] !== previous?.[part]);
      if (changed("repos", "chats", "notes")) setNodes((drawn) => reconcile(drawn, state));
      if (changed("edges", "chats")) setEdges((drawn) => reconcileEdges(drawn, state));
    }
    // An event may have come between the first render and now.
    follow(useWorkspace.getState());
    return useWorkspace.subscribe(follow);
  }, []);

  const onNodesChange: OnNodesChange<FlowNode> = useCallback((changes) => {
    setNodes((drawn) => changes.applyTo(drawn));
    // Resizing a note from its top or left also moves it, but with `dragging` unset. The note saves that move itself.
    const moved = changes
      .getByType("position")
      .flatMap(({ id, position, dragging }) => (position && dragging === false ? [{ id, ...position }] : []));
    if (moved.length > 0) orToast(call("move_nodes", { nodes: moved }));
  }, []);

  const onEdgesChange: OnEdgesChange = useCallback((changes) => setEdges((drawn) => changes.applyTo(drawn)), []);

  const select = useCallback((ids: NodeId[]) => {
    const wanted = new Set(ids);
    const mark = <Item extends { id: string; selected?: boolean }>(item: Item): Item =>
      (item.selected ?? false) === wanted.has(item.id) ? item : { ...item, selected: wanted.has(item.id) };
    setNodes((drawn) => drawn.map(mark));
    setEdges((drawn) => drawn.map(mark));
  }, []);

  return { graph: { nodes, edges, onNodesChange, onEdgesChange }, select };
}
