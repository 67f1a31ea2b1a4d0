import { useReactFlow } from "@xyflow/react";
import { useEffect, type RefObject } from "react";
import { useNavigation } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { room, type FlowNode } from "./flowNodes";
import { enclosing, viewportShowing } from "./geometry";

/** Brings a new node into view once it is drawn, with what is attached to it. A new repository gets the cursor. */
export function useArrival(pane: RefObject<HTMLElement | null>, nodes: FlowNode[]) {
  const flow = useReactFlow<FlowNode>();
  const arrival = useNavigation((state) => state.arrival);

  useEffect(() => {
    if (!arrival || !pane.current || !flow.viewportInitialized) return;
    const { repos, edges } = useWorkspace.getState();
    const id = "chat" in arrival ? arrival.chat : repos[arrival.repo]?.node?.id;
    if (!nodes.some((node) => node.id === id && node.measured?.height)) return;
    useNavigation.setState({ arrival: null });

    const ids = [id, ...edges.filter((edge) => edge.target === id).map((edge) => edge.source)];
    const box = enclosing(nodes.filter((node) => ids.includes(node.id)).map(room));
    // React Flow has not yet noticed that the chat panel took part of the pane, so the pane is measured here.
    const viewport = viewportShowing(
      box,
      enclosing(nodes.map(room)),
      pane.current.getBoundingClientRect(),
      flow.getViewport(),
    );
    void flow.setViewport(viewport);
    pane.current.querySelector<HTMLElement>(`[data-id="${id ?? ""}"] [name="url"]`)?.focus({ preventScroll: true });
  }, [arrival, nodes, flow, pane]);
}
