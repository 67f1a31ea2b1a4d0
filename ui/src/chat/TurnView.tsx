import { memo } from "react";
import type { NodeId, TurnChanges, TurnPlace } from "../api/generated";
import { ChangeNotice } from "../citations/ChangeNotice";
import { useThreads } from "../state/threads";
import { Column } from "./Column";
import { Question } from "./Question";
import { Reply } from "./Reply";

interface Props {
  chat: NodeId;
  place: TurnPlace;
  changes: TurnChanges | undefined;
}

export const TurnView = memo(function TurnView({ chat, place, changes }: Props) {
  const busy = useThreads(({ turns }) => place.columns.some((id) => turns[id]?.status === "streaming"));
  const notice = changes && <ChangeNotice changes={changes} />;
  return (
    <article className="turn" aria-label="Turn" aria-busy={busy} data-turns={place.columns.join(" ")}>
      <Question chat={chat} place={place} />
      {place.columns.length > 1 ? (
        <div className="turn-columns">
          {place.columns.map((id) => (
            <Column key={id} chat={chat} id={id} chosen={id === place.turn}>
              {id === place.turn && notice}
            </Column>
          ))}
        </div>
      ) : (
        <Reply key={place.turn} chat={chat} id={place.turn}>
          {notice}
        </Reply>
      )}
    </article>
  );
});
