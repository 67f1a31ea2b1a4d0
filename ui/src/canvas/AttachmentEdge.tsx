import { BaseEdge, EdgeLabelRenderer, getBezierPath, type EdgeProps } from "@xyflow/react";
import { X } from "lucide-react";
import { call } from "../api/core";
import { IconButton } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { repoAtNode, useWorkspace } from "../state/workspace";

export function AttachmentEdge(edge: EdgeProps) {
  const [path, x, y] = getBezierPath(edge);
  const alias = useWorkspace((state) => repoAtNode(state, edge.source)?.alias ?? "");
  const title = useWorkspace((state) => state.chats[edge.target]?.title ?? "");
  return (
    <>
      <BaseEdge path={path} />
      <EdgeLabelRenderer>
        <IconButton
          small
          variant="plain"
          className="detach-button nopan"
          style={{ left: x, top: y }}
          icon={X}
          label={`Detach ${alias} from ${title}`}
          onClick={() => orToast(call("detach", { edge: edge.id }))}
        />
      </EdgeLabelRenderer>
    </>
  );
}
