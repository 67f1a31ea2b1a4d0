import { defaultFilter } from "cmdk";
import { MessageSquare, Workflow } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { Deleted } from "../api/generated";
import { useReply } from "../api/useReply";
import { welcomeChat } from "../canvas/actions";
import { openCanvas, restoreCanvas } from "../canvas/canvases";
import { ErrorCallout } from "../controls/Callout";
import { Ago } from "../repo/Ago";
import { Choice, Finder } from "./Finder";

const NO_ARGS = {};

async function restore({ canvas, chat }: Deleted) {
  if (chat === null) return restoreCanvas(canvas.id);
  await call("restore_node", { node: chat });
  await openCanvas(canvas.id);
  welcomeChat(chat);
}

export function DeletedList() {
  const [query, setQuery] = useState("");
  const { last, error } = useReply("deleted", NO_ARGS);
  const shown = (last?.reply ?? []).filter(({ name }) => !query.trim() || defaultFilter(name, query.trim()) > 0);

  function status() {
    if (error) return <ErrorCallout title="Could not list what was deleted" error={error} />;
    if (!last) return "Looking…";
    if (last.reply.length === 0) return "No canvas or chat has been deleted.";
    return shown.length === 0 ? "None has that name." : undefined;
  }

  return (
    <Finder
      title="Restore"
      placeholder="Restore a deleted canvas or chat"
      query={query}
      onQuery={setQuery}
      status={status()}
    >
      {shown.map((deleted) => (
        <Choice
          key={deleted.chat ?? deleted.canvas.id}
          id={deleted.chat ?? deleted.canvas.id}
          run={() => restore(deleted)}
        >
          {deleted.chat === null ? <Workflow /> : <MessageSquare />}
          <span className="truncate">{deleted.name}</span>
          <span className="finder-aside">
            deleted <Ago time={deleted.at} />
          </span>
        </Choice>
      ))}
    </Finder>
  );
}
