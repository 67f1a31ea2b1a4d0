import type { Connection, Edge, OnConnectStart } from "@xyflow/react";
import { useMemo, useRef } from "react";
import { call } from "../api/core";
import type { Joinable, NodeId } from "../api/generated";
import { orToast } from "../controls/toasts";

/**
 * React Flow's props for drawing an edge. The core says where it may end. Until that reply arrives any end is allowed,
 * and the core refuses a wrong one.
 */
export function useConnecting() {
  const known = useRef<{ node: NodeId | null; joinable?: Joinable }>({ node: null });
  return useMemo(() => {
    const onConnectStart: OnConnectStart = (_, { nodeId: node }) => {
      const asked: typeof known.current = { node };
      known.current = asked;
      if (node !== null) orToast(call("joinable", { node }).then((joinable) => (asked.joinable = joinable)));
    };
    function isValidConnection({ source, target }: Connection | Edge): boolean {
      const { node, joinable } = known.current;
      if (!joinable) return source !== target;
      return source === node ? joinable.targets.includes(target) : joinable.sources.includes(source);
    }
    const onConnect = ({ source, target }: Connection) => orToast(call("attach", { source, target }));
    return { onConnectStart, isValidConnection, onConnect };
  }, []);
}
