import { defaultFilter } from "cmdk";
import { MessageSquare, StickyNote, Workflow } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { Deleted } from "../api/generated";
import { useReply } from "../api/useReply";
import { openCanvas, restoreCanvas } from "../canvas/canvases";
import { Ago } from "../controls/Ago";
import { ErrorCallout } from "../controls/Callout";
import { openAndRevealChat, reveal } from "../state/navigation";
import { EraseDeleted } from "./EraseDeleted";
import { Choice, Finder } from "./Finder";

async function restore({ canvas, chat, note }: Deleted) {
  const node = chat ?? note;
  if (node === null) return restoreCanvas(canvas.id);
  await call("restore_nodes", { nodes: [node] });
  await openCanvas(canvas.id);
  if (chat === null) reveal({ nodes: [node] });
  else openAndRevealChat(chat);
}

export function DeletedList() {
  const [query, setQuery] = useState("");
  const [erasures, setErasures] = useState(0);
  const { last, error } = useReply("deleted", {}, { revision: erasures });
  const shown = (last?.reply ?? []).filter(({ name }) => !query.trim() || defaultFilter(name, query.trim()) > 0);

  function status() {
    if (error) return <ErrorCallout title="Could not list what was deleted" error={error} />;
    if (!last) return "Looking…";
    if (last.reply.length === 0) return "No canvas, chat or note has been deleted.";
    return shown.length === 0 ? "None has that name." : undefined;
  }

  return (
    <Finder
      title="Restore"
      placeholder="Restore a deleted canvas, chat or note"
      query={query}
      onQuery={setQuery}
      status={status()}
    >
      {shown.map((deleted) => (
        <Choice
          key={deleted.chat ?? deleted.note ?? deleted.canvas.id}
          id={deleted.chat ?? deleted.note ?? deleted.canvas.id}
          run={() => restore(deleted)}
        >
          {deleted.chat ? <MessageSquare /> : deleted.note ? <StickyNote /> : <Workflow />}
          <span className="truncate">{deleted.name}</span>
          <span className="finder-aside">
            deleted <Ago time={deleted.at} />
          </span>
          <EraseDeleted deleted={deleted} onErased={() => setErasures((count) => count + 1)} />
        </Choice>
      ))}
    </Finder>
  );
}
