import { useReactFlow } from "@xyflow/react";
import { useEffect, type RefObject } from "react";
import type { NodeId } from "../api/generated";
import { useNavigation, type RevealTarget } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { nodeBox, type FlowNode } from "./flowNodes";
import { enclosing, FAR_ZOOM, isInView, viewportShowing } from "./geometry";
import { mountedCanvas } from "./mounted";
import { editNote } from "./notes";

function nodesToAwait(toReveal: RevealTarget): (NodeId | undefined)[] {
  if ("repo" in toReveal) return [useWorkspace.getState().repos[toReveal.repo]?.node?.id];
  if ("chat" in toReveal) return [toReveal.chat];
  if ("note" in toReveal) return [toReveal.note];
  return "nodes" in toReveal ? toReveal.nodes : [];
}

/**
 * Brings the nodes of `toReveal` into view once they are drawn, a chat together with its attachments, and focuses them.
 */
export function useReveal(pane: RefObject<HTMLElement | null>, nodes: FlowNode[]) {
  const flow = useReactFlow<FlowNode>();
  const toReveal = useNavigation((state) => state.toReveal);

  useEffect(() => {
    if (!toReveal || !pane.current || !flow.viewportInitialized) return;
    const ids = nodesToAwait(toReveal);
    const byId = new Map<unknown, FlowNode>(nodes.map((node) => [node.id, node]));
    if (!ids.every((id) => byId.get(id)?.measured?.height)) return;
    useNavigation.setState({ toReveal: null });

    // React Flow has not yet noticed that the chat panel took part of the pane, so the pane is measured here.
    const size = pane.current.getBoundingClientRect();
    const current = flow.getViewport();
    const boxes = (wanted: unknown[]) => wanted.flatMap((id) => byId.get(id) ?? []).map(nodeBox);
    const show = (wanted: unknown[]) => {
      if (boxes(wanted).length === 0) return;
      void flow.setViewport(viewportShowing(enclosing(boxes(wanted)), enclosing(nodes.map(nodeBox)), size, current));
    };
    const focus = (part: string) =>
      pane.current?.querySelector<HTMLElement>(`[data-id="${ids[0] ?? ""}"] ${part}`)?.focus({ preventScroll: true });

    if ("changed" in toReveal) {
      if (!boxes(toReveal.changed).some((box) => isInView(box, size, current))) show(toReveal.changed);
    } else if ("chat" in toReveal) {
      const edges = useWorkspace.getState().edges.filter((edge) => edge.target === toReveal.chat);
      show([toReveal.chat, ...edges.map((edge) => edge.source)]);
    } else {
      show(ids);
    }
    if ("repo" in toReveal) {
      const toField = () => focus('[name="url"]');
      // When zoomed far out, the field is not drawn until the new zoom has taken effect.
      if (current.zoom < FAR_ZOOM) requestAnimationFrame(toField);
      else toField();
    }
    if ("note" in toReveal) editNote(toReveal.note);
    if ("nodes" in toReveal) {
      mountedCanvas()?.select(toReveal.nodes);
      pane.current.focus();
      focus("");
    }
  }, [toReveal, nodes, flow, pane]);
}
