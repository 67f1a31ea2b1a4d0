import { Handle, NodeResizer, Position, type NodeProps, type OnResizeEnd } from "@xyflow/react";
import { memo, useCallback } from "react";
import type { NodeId } from "../api/generated";
import { orToast } from "../controls/toasts";
import { Markdown } from "../markdown/deferred";
import { useWorkspace } from "../state/workspace";
import { NoteEditor } from "./deferred";
import type { NoteFlowNode } from "./flowNodes";
import { NodeMenu } from "./NodeMenu";
import { cssColor, editNote, saveNote, useEditedNote } from "./notes";
import "./nodes.css";

export function NoteNode({ id, selected }: NodeProps<NoteFlowNode>) {
  return <NoteCard id={id} selected={selected} />;
}

const NoteCard = memo(function NoteCard({ id, selected }: { id: NodeId; selected: boolean }) {
  const note = useWorkspace((state) => state.notes[id]);
  const editing = useEditedNote((edited) => edited === id);
  const saveFrame = useCallback<OnResizeEnd>(
    (_, { x, y, width, height }) => orToast(saveNote(id, { field: "frame", value: { x, y, width, height } })),
    [id],
  );
  if (!note) return null;
  return (
    <div className="node note-node" data-colored={note.color !== null} style={{ color: cssColor(note.color) }}>
      {selected && <NodeResizer minWidth={128} minHeight={48} onResizeEnd={saveFrame} />}
      {editing ? (
        <NoteEditor note={note} />
      ) : (
        // The wheel scrolls a note that is selected, and over any other it pans the canvas.
        <div
          className={selected ? "note-body nowheel" : "note-body"}
          tabIndex={selected ? 0 : undefined}
          onDoubleClick={() => editNote(id)}
        >
          {note.text.trim() ? <Markdown text={note.text} /> : <p className="caption">Double-click to write.</p>}
        </div>
      )}
      <NodeMenu node={id} />
      <Handle role="img" type="target" position={Position.Left} aria-label="Notes that lead here" />
      <Handle
        role="img"
        type="source"
        position={Position.Right}
        aria-label="Drag to a chat or a note"
        title="Drag to a chat to attach"
      />
    </div>
  );
});
