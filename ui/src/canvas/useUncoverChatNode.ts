import { useReactFlow } from "@xyflow/react";
import { useEffect, type RefObject } from "react";
import { useNavigation } from "../state/navigation";

const MARGIN = 24;

/** When the chat panel opens over the node that opened it, slides the canvas just far enough to show the node. */
export function useUncoverChatNode(pane: RefObject<HTMLElement | null>) {
  const flow = useReactFlow();

  useEffect(() => {
    function uncover(chat: string) {
      const node = flow.getNode(chat);
      if (!node?.measured?.width || !pane.current) return;
      const viewport = flow.getViewport();
      const right = (node.position.x + node.measured.width) * viewport.zoom + viewport.x;
      const covered = right + MARGIN - pane.current.clientWidth;
      if (covered > 0) void flow.setViewport({ ...viewport, x: viewport.x - covered });
    }

    return useNavigation.subscribe(({ chat }, previous) => {
      // By the next frame the panel has been laid out.
      if (chat !== null && chat !== previous.chat) requestAnimationFrame(() => uncover(chat));
    });
  }, [flow, pane]);
}
