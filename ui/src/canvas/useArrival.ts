import { useReactFlow } from "@xyflow/react";
import { type RefObject, useEffect } from "react";
import type { NodeId } from "../api/generated";
import { type Arrival, useNavigation } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { type FlowNode, room } from "./flowNodes";
import { enclosing, FAR_ZOOM, isInView, viewportShowing } from "./geometry";
import { editNote } from "./notes";
import { stage } from "./stage";

function awaited(arrival: Arrival): (NodeId | undefined)[] {
  if ("repo" in arrival) return [useWorkspace.getState().repos[arrival.repo]?.node?.id];
  if ("chat" in arrival) return [arrival.chat];
  if ("note" in arrival) return [arrival.note];
  return "nodes" in arrival ? arrival.nodes : [];
}

/** Brings new nodes into view once they are drawn, a chat with what is attached to it, and hands them the keyboard. */
export function useArrival(pane: RefObject<HTMLElement | null>, nodes: FlowNode[]) {
  const flow = useReactFlow<FlowNode>();
  const arrival = useNavigation((state) => state.arrival);

  useEffect(() => {
    if (!arrival || !pane.current || !flow.viewportInitialized) return;
    const ids = awaited(arrival);
    const byId = new Map<unknown, FlowNode>(nodes.map((node) => [node.id, node]));
    if (!ids.every((id) => byId.get(id)?.measured?.height)) return;
    useNavigation.setState({ arrival: null });

    // React Flow has not yet noticed that the chat panel took part of the pane, so the pane is measured here.
    const size = pane.current.getBoundingClientRect();
    const current = flow.getViewport();
    const boxes = (wanted: unknown[]) => wanted.flatMap((id) => byId.get(id) ?? []).map(room);
    const show = (wanted: unknown[]) => {
      if (boxes(wanted).length === 0) return;
      void flow.setViewport(viewportShowing(enclosing(boxes(wanted)), enclosing(nodes.map(room)), size, current));
    };
    const focus = (part: string) =>
      pane.current?.querySelector<HTMLElement>(`[data-id="${ids[0] ?? ""}"] ${part}`)?.focus({ preventScroll: true });

    if ("changed" in arrival) {
      if (!boxes(arrival.changed).some((box) => isInView(box, size, current))) show(arrival.changed);
    } else if ("chat" in arrival) {
      const edges = useWorkspace.getState().edges.filter((edge) => edge.target === arrival.chat);
      show([arrival.chat, ...edges.map((edge) => edge.source)]);
    } else {
      show(ids);
    }
    if ("repo" in arrival) {
      const toField = () => focus('[name="url"]');
      // From afar it is not drawn, until the zoom has taken effect.
      if (current.zoom < FAR_ZOOM) requestAnimationFrame(toField);
      else toField();
    }
    if ("note" in arrival) editNote(arrival.note);
    if ("nodes" in arrival) {
      stage()?.select(arrival.nodes);
      pane.current.focus();
      focus("");
    }
  }, [arrival, nodes, flow, pane]);
}
