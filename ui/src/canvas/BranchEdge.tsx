import { BaseEdge, getBezierPath, type EdgeProps } from "@xyflow/react";

/** From a chat down to its branch. It is history, so it cannot be drawn or removed by hand. */
export function BranchEdge(edge: EdgeProps) {
  const { targetX: x, targetY: y } = edge;
  return (
    <>
      <BaseEdge path={getBezierPath(edge)[0]} className="branch-edge" interactionWidth={0} />
      <path className="branch-arrow" d={`M${x - 5} ${y - 7}h10l-5 8z`} />
    </>
  );
}
