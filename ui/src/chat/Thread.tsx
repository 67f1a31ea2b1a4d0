import { ArrowDown } from "lucide-react";
import { useEffect } from "react";
import type { Chat } from "../api/generated";
import { useChanges } from "../citations/useChanges";
import { IconButton } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { Loading } from "../controls/Placeholder";
import { EmptyThread } from "./EmptyThread";
import { TurnView } from "./TurnView";
import { useStickToBottom } from "./useStickToBottom";
import { useThread } from "./useThread";

export function Thread({ chat }: { chat: Chat }) {
  const { turns, error } = useThread(chat);
  const { changes, error: changesError } = useChanges(chat);
  const { scroller, stuck, setStuck } = useStickToBottom();
  const last = turns?.at(-1);

  useEffect(() => setStuck(true), [last, setStuck]);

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
          {turns?.map((id) => (
            <TurnView key={id} id={id} last={id === last} changes={changes[id]} />
          ))}
          {error && <ErrorCallout title="Could not load this chat" error={error} />}
          {!error && changesError && <ErrorCallout title="Could not check for changed files" error={changesError} />}
          {!error && !turns && <Loading>Loading the thread…</Loading>}
          {turns?.length === 0 && <EmptyThread chat={chat.node.id} />}
        </div>
      </div>
      {!stuck && (
        <IconButton
          variant="plain"
          className="thread-jump"
          icon={ArrowDown}
          label="Jump to the end"
          onClick={() => setStuck(true)}
        />
      )}
    </div>
  );
}
