import { useId, useState, type KeyboardEvent } from "react";
import { call } from "../api/core";
import type { NodeId, SearchHit } from "../api/generated";
import { useReply } from "../api/useReply";
import { Dialog } from "../controls/Dialog";
import { SearchInput } from "../controls/Fields";
import { optionAfterKey } from "../controls/listKeys";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";
import { HitList } from "./HitList";
import { NoHits } from "./NoHits";
import { Passage } from "./Passage";
import { setQuery, useQuery } from "./queries";
import { SearchFooter } from "./SearchFooter";
import "./search.css";

interface Props {
  chat: NodeId;
  onInsert: (mention: string) => void;
  onClose: () => void;
}

/** Searches the repositories that a chat can mention. The cursor stays in the field, and the arrows move in the list. */
export function SearchPanel({ chat, onInsert, onClose }: Props) {
  const listId = useId();
  const typed = useQuery(chat);
  const query = typed.trim();
  const question = query ? { chat, query } : null;
  const revision = useWorkspace((state) => state.revision);
  const { last, error, stale } = useReply("search", question, { debounceMs: 120, revision });
  const [chosen, setChosen] = useState<SearchHit>();

  const results = question && !error ? last : undefined;
  const hits = results?.reply.hits ?? [];
  const searching = question !== null && !error && stale;
  // The list is reloaded as the index grows, and the selection stays on the same passage.
  const active = Math.max(
    0,
    hits.findIndex((hit) => hit.mention === chosen?.mention && hit.start_line === chosen.start_line),
  );
  const hit = hits[active];

  /** Fast typing outruns the list, so Enter on a stale list searches again and inserts the best hit. */
  async function insert() {
    const wanted = searching && !chosen ? (await call("search", question)).hits[0] : hit;
    if (wanted) onInsert(wanted.mention);
  }

  function onKeyDown(event: KeyboardEvent) {
    const next = optionAfterKey(event.key, active, hits.length);
    if (next !== undefined) setChosen(hits[next]);
    else if (event.key === "Enter") orToast(insert());
    else return;
    event.preventDefault();
  }

  return (
    <Dialog title="Search" description="Find a passage in this chat’s repositories, and mention it." onClose={onClose}>
      <div className="search-field">
        <SearchInput
          autoFocus
          label="Words or a question"
          role="combobox"
          aria-expanded={hit !== undefined}
          aria-controls={hit && listId}
          aria-activedescendant={hit && `${listId}-${active}`}
          value={typed}
          onFocus={(event) => event.target.select()}
          onChange={(event) => {
            setQuery(chat, event.target.value);
            setChosen(undefined);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      {results && hit ? (
        <div className="search-results fades-when-busy" aria-busy={searching}>
          <HitList
            id={listId}
            hits={hits}
            query={results.args.query}
            active={active}
            onChoose={setChosen}
            onInsert={onInsert}
          />
          <Passage key={active} hit={hit} query={results.args.query} onInsert={onInsert} />
        </div>
      ) : (
        <NoHits chat={chat} query={query} searching={searching} error={question && error} />
      )}
      <SearchFooter
        count={results ? hits.length : undefined}
        notices={results?.reply.notices ?? []}
        onLeave={onClose}
      />
    </Dialog>
  );
}
