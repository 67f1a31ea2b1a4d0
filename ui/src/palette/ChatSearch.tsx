import { MessageSquare } from "lucide-react";
import { useState } from "react";
import type { ChatHit, Snippet } from "../api/generated";
import { useReply } from "../api/useReply";
import { openCanvas } from "../canvas/canvases";
import { Ago } from "../controls/Ago";
import { ErrorCallout } from "../controls/Callout";
import { Marked } from "../controls/Marked";
import { openTurn } from "../state/chats";
import { reveal } from "../state/navigation";
import { Choice, Finder } from "./Finder";

async function open({ canvas, chat, turn }: ChatHit) {
  await openCanvas(canvas.id);
  reveal({ chat });
  await openTurn(chat, turn);
}

export function ChatSearch({ first }: { first: string }) {
  const [typed, setTyped] = useState(first);
  const query = typed.trim();
  const { last, error } = useReply("search_chats", query ? { query } : null, { debounceMs: 80 });
  const { hits = [], more = false } = (query && !error ? last?.reply : undefined) ?? {};

  function status() {
    if (!query) return "Finds the turns that hold every word, on all canvases. Put a phrase in quotes.";
    if (error) return <ErrorCallout title="Could not search" error={error} />;
    if (!last) return "Searching…";
    if (hits.length === 0) return `No message or answer holds “${last.args.query}”.`;
    return more ? `These are the best ${hits.length}. Add a word to narrow them down.` : undefined;
  }

  return (
    <Finder title="Search all chats" placeholder="Search all chats" query={typed} onQuery={setTyped} status={status()}>
      {hits.map((hit) => (
        // Keyed by the query too, so that the first of the new results is selected.
        <Choice key={`${last?.args.query ?? ""} ${hit.turn}`} id={hit.turn} run={() => open(hit)}>
          <div className="chat-hit">
            <div>
              <MessageSquare />
              <strong className="truncate">{hit.title}</strong>
              <span className="finder-aside truncate">{hit.canvas.name}</span>
              <span className="finder-aside">
                <Ago time={hit.created_at} />
              </span>
            </div>
            <Excerpt className="truncate" snippet={hit.message} />
            <Excerpt className="chat-hit-answer" snippet={hit.answer} />
          </div>
        </Choice>
      ))}
    </Finder>
  );
}

function Excerpt({ className, snippet }: { className: string; snippet: Snippet }) {
  return (
    <p className={className}>
      <Marked text={snippet.text} ranges={snippet.marks} />
    </p>
  );
}
