import { Download, Ellipsis, SearchX, Trash2, Upload, Waypoints } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { Knowledge } from "../api/generated";
import { useReply } from "../api/useReply";
import { Button, IconButton } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { Segments } from "../controls/Choices";
import { deferred } from "../controls/deferred";
import { Confirm } from "../controls/Dialog";
import { warnIfCopyRemains } from "../controls/erasedToast";
import { Menu, MenuItem, MenuSeparator } from "../controls/Menu";
import { Loading, Placeholder } from "../controls/Placeholder";
import { orToast } from "../controls/toasts";
import { exact } from "../format/quantities";
import { useWorkspace } from "../state/workspace";
import { exportLedger, importLedger } from "./actions";
import { ConceptPanel } from "./ConceptPanel";
import { CourseFilter, StateFilters } from "./Filters";
import { Review } from "./Review";
import { NO_FILTER, selectConcept, setFilter, useKnowledgeView, useLedgerVersion, type Page } from "./state";
import { ConceptLine } from "./StateMark";
import "./knowledge.css";

const ConceptGraph = deferred(
  async () => (await import("./ConceptGraph")).ConceptGraph,
  () => <Loading>Drawing the graph…</Loading>,
);

export function KnowledgeView() {
  const { page, filter, concept } = useKnowledgeView();
  const empty = useWorkspace((state) => state.learning.concepts === 0);
  const { last, error } = useReply("knowledge", { filter }, { revision: useLedgerVersion(), debounceMs: 60 });
  const pages = [
    ["graph", "Graph"],
    ["list", "List"],
    ["review", "Review"],
  ] as const;

  return (
    <div className="knowledge">
      <header>
        <div className="knowledge-title">
          <h1>Knowledge</h1>
          {!empty && last && <CourseFilter courses={last.reply.courses} />}
          {!empty && (
            <Segments<Page>
              label="Page"
              options={pages}
              value={page}
              onChange={(page) => useKnowledgeView.setState({ page })}
            />
          )}
          <LedgerMenu />
        </div>
        {!empty && last && page !== "review" && <StateFilters knowledge={last.reply} />}
      </header>
      {error && <ErrorCallout error={error} />}
      <div className="knowledge-body">
        {empty ? (
          <NothingYet />
        ) : page === "review" ? (
          <Review course={filter.course} />
        ) : last ? (
          <Concepts key={JSON.stringify(last.args)} page={page} knowledge={last.reply} />
        ) : (
          !error && <Loading>Reading your answers…</Loading>
        )}
        {!empty && concept !== null && <ConceptPanel id={concept} />}
      </div>
    </div>
  );
}

function Concepts({ page, knowledge }: { page: Page; knowledge: Knowledge }) {
  const selected = useKnowledgeView((state) => state.concept);
  const { concepts, matching } = knowledge;
  if (matching === 0) {
    return (
      <Placeholder icon={SearchX} title="No concept matches">
        <Button onClick={() => setFilter(NO_FILTER)}>Clear the filters</Button>
      </Placeholder>
    );
  }
  return (
    <div className="knowledge-concepts">
      {concepts.length < matching && (
        <p className="knowledge-partial caption" role="status">
          Showing {concepts.length} of {exact(matching)}: your weak spots first. Search or filter to see others.
        </p>
      )}
      {page === "graph" ? (
        <ConceptGraph knowledge={knowledge} />
      ) : (
        <div className="knowledge-page">
          <ul className="concept-rows" aria-label="Concepts">
            {concepts.map((concept) => (
              <li key={concept.id} aria-current={concept.id === selected}>
                <ConceptLine concept={concept} onOpen={selectConcept} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

function NothingYet() {
  return (
    <Placeholder icon={Waypoints} title="What you understand will show here">
      <p>
        Turn on <strong>Tutor</strong> in a chat, or choose <strong>Map this document</strong> on a course’s lab or
        lecture. Every chat then starts from what you already know.
      </p>
      <Button icon={Upload} onClick={() => orToast(importLedger())}>
        Import a ledger…
      </Button>
    </Placeholder>
  );
}

function LedgerMenu() {
  const [erasing, setErasing] = useState(false);
  function erase() {
    useKnowledgeView.setState({ concept: null, filter: NO_FILTER });
    return call("erase_ledger", {}).then(warnIfCopyRemains);
  }

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="Import, export or erase" />}>
        <MenuItem icon={Upload} onSelect={() => orToast(importLedger())}>
          Import…
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => orToast(exportLedger())}>
          Export…
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Trash2} onSelect={() => setErasing(true)}>
          Erase everything…
        </MenuItem>
      </Menu>
      {erasing && (
        <Confirm
          title="Erase your knowledge graph?"
          confirm="Erase"
          cancel="Keep it"
          onConfirm={erase}
          onClose={() => setErasing(false)}
        >
          Every concept, answer and quiz goes for good, and the tutor starts afresh. Your chats stay, each with its
          record of what was sent at the time.
        </Confirm>
      )}
    </>
  );
}
