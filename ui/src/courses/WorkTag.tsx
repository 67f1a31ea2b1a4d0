import { Circle, CircleCheck, CircleDashed, CircleDot } from "lucide-react";
import type { Assignment } from "../api/generated";
import { Tag } from "./parts";

/** An assignment's state. It draws nothing if the state is unknown. */
export function WorkTag({ assignment: { known, state, estimated } }: { assignment: Assignment }) {
  if (!known) return null;
  switch (state) {
    case "not-started":
      return <Tag icon={Circle}>Not started</Tag>;
    case "in-progress":
      return (
        <Tag tone="accent" icon={CircleDot}>
          In progress
        </Tag>
      );
    case "done":
      return estimated ? (
        <Tag icon={CircleDashed} title="You worked on it, and its deadline has passed.">
          Done (estimate)
        </Tag>
      ) : (
        <Tag tone="success" icon={CircleCheck}>
          Done
        </Tag>
      );
  }
}
