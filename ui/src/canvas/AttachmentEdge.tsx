import { BaseEdge, EdgeLabelRenderer, getBezierPath, type EdgeProps } from "@xyflow/react";
import { X } from "lucide-react";
import { call } from "../api/core";
import { IconButton } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { nodeName, useWorkspace } from "../state/workspace";

export function AttachmentEdge(edge: EdgeProps) {
  const [path, x, y] = getBezierPath(edge);
  const source = useWorkspace((state) => nodeName(state, edge.source));
  const target = useWorkspace((state) => nodeName(state, edge.target));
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
          label={`Detach ${source} from ${target}`}
          onClick={() => orToast(call("detach", { edges: [edge.id] }))}
        />
      </EdgeLabelRenderer>
    </>
  );
}
