import { ArrowDown, GitBranch } from "lucide-react";
import { Fragment } from "react";
import type { Chat, NodeId, TurnPlace } from "../api/generated";
import { useChanges } from "../citations/useChanges";
import { Button, IconButton } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { Loading } from "../controls/Placeholder";
import { counted } from "../format/quantities";
import { openChat } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { EmptyThread } from "./EmptyThread";
import { SelectionActions } from "./SelectionActions";
import { TurnView } from "./TurnView";
import { useDrawnTurns } from "./useDrawnTurns";
import { useLoadedTurns, useOutline } from "./useOutline";
import "./turn.css";

const NONE: TurnPlace[] = [];

export function Thread({ chat }: { chat: Chat }) {
  const { id } = chat.node;
  const { places, error: outlineError } = useOutline(chat);
  const { scroller, drawn, from, later, away, toEnd, step } = useDrawnTurns(id, places ?? NONE);
  const turnsError = useLoadedTurns(drawn);
  const { changes, error: changesError } = useChanges(chat);
  const error = outlineError ?? turnsError;

  return (
    <div className="thread">
      <div
        ref={scroller}
        className="thread-scroller"
        role="log"
        aria-label="Thread"
        aria-busy={chat.streaming}
        tabIndex={0}
      >
        <div className="thread-turns">
          {from > 0 && (
            <Button small variant="quiet" onClick={() => step("earlier")}>
              {counted(from, "earlier turn")}
            </Button>
          )}
          {drawn.map((place, index) => (
            // Keyed by position, so that the focus survives a switch to another version.
            <Fragment key={from + index}>
              <TurnView chat={id} place={place} changes={changes[place.turn]} />
              {place.inherited && !places?.[from + index + 1]?.inherited && chat.branched_from && (
                <Fork source={chat.branched_from} />
              )}
            </Fragment>
          ))}
          {later > 0 && (
            <Button small variant="quiet" onClick={() => step("later")}>
              {counted(later, "later turn")}
            </Button>
          )}
          {error && <ErrorCallout title="Could not load this chat" error={error} />}
          {!error && changesError && <ErrorCallout title="Could not check for changed files" error={changesError} />}
          {!error && !places && <Loading>Loading the thread…</Loading>}
          {places?.length === 0 && <EmptyThread chat={id} />}
          <SelectionActions chat={id} />
        </div>
      </div>
      {away && (
        <IconButton variant="plain" className="thread-jump" icon={ArrowDown} label="Jump to the end" onClick={toEnd} />
      )}
    </div>
  );
}

/** Marks where a branch leaves the chat that it came from. */
function Fork({ source }: { source: NodeId }) {
  const title = useWorkspace((state) => state.chats[source]?.title);
  return (
    <p className="thread-fork">
      <GitBranch />
      Branched from{" "}
      {title === undefined ? (
        "a deleted chat"
      ) : (
        <button type="button" className="text-button truncate" onClick={() => openChat(source)}>
          {title}
        </button>
      )}
    </p>
  );
}
