import { StickyNote } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import type { NodeId } from "../api/generated";
import { useWorkspace } from "../state/workspace";

/** The notes among a chat's attachments. */
export function AttachedNotes({ chat }: { chat: NodeId }) {
  const notes = useWorkspace(
    useShallow((state) =>
      state.edges.flatMap((edge) => (edge.target === chat ? (state.notes[edge.source] ?? []) : [])),
    ),
  );
  return notes.map(({ node, title }) => (
    <span key={node.id} className="attachment">
      <StickyNote role="img" aria-label="Note" />
      <span className="truncate">{title}</span>
    </span>
  ));
}
