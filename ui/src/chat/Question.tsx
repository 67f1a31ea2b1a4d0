import { ChevronLeft, ChevronRight, Pencil } from "lucide-react";
import { useState } from "react";
import { useShallow } from "zustand/react/shallow";
import type { NodeId, TurnId, TurnPlace } from "../api/generated";
import { Button, IconButton } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { filesAndTokens } from "../format/quantities";
import { spans } from "../format/spans";
import { TurnInspector } from "../inspector/Inspector";
import { openTurn } from "../state/chats";
import { beginEdit, useEdited } from "../state/drafts";
import { useThreads } from "../state/threads";

/** A message with more characters or lines than this shows only its start at first. */
const LONG = { characters: 900, lines: 14 };

export function Question({ chat, place }: { chat: NodeId; place: TurnPlace }) {
  const { message, mentions, usage, requests } = useThreads(
    useShallow(({ turns }) => {
      const { message = "", mentions, usage, requests = 1 } = turns[place.turn] ?? {};
      return { message, mentions, usage, requests };
    }),
  );
  const edited = useEdited(chat) === place.turn;
  const [inspecting, setInspecting] = useState(false);
  const [unfolded, setUnfolded] = useState(false);
  const long = message.length > LONG.characters || message.split("\n").length > LONG.lines;

  return (
    <div className="turn-question" data-edited={edited}>
      <p className="turn-message" data-folded={long && !unfolded}>
        {spans(message, mentions ?? []).map(({ text, marked }, index) => (
          <span key={index} className={marked ? "mention" : undefined}>
            {text}
          </span>
        ))}
      </p>
      <div className="turn-question-bar">
        <Button
          small
          variant="quiet"
          title="See what was sent"
          aria-haspopup="dialog"
          onClick={() => setInspecting(true)}
        >
          {usage ? filesAndTokens(usage.files, usage.total) : "Loading…"}
          <ChevronRight />
        </Button>
        {long && (
          <Button small variant="quiet" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {unfolded ? "Show less" : "Show all"}
          </Button>
        )}
        <span />
        {place.versions.length > 1 && <Versions chat={chat} place={place} />}
        <IconButton small icon={Pencil} label="Edit and resend" onClick={() => beginEdit(chat, place.turn, message)} />
      </div>
      {inspecting && <TurnInspector turn={place.turn} requests={requests} onClose={() => setInspecting(false)} />}
    </div>
  );
}

function Versions({ chat, place: { turn, versions } }: { chat: NodeId; place: TurnPlace }) {
  const at = versions.indexOf(turn);
  // Not `disabled`, which would drop the keyboard's focus at either end.
  const toward = (version: TurnId | undefined) => ({
    "aria-disabled": version === undefined,
    onClick: () => version && orToast(openTurn(chat, version, { keepIfVisible: true })),
  });
  return (
    <div className="turn-versions" role="group" aria-label="Versions">
      <IconButton small icon={ChevronLeft} label="Earlier version" {...toward(versions[at - 1])} />
      {at + 1} / {versions.length}
      <IconButton small icon={ChevronRight} label="Later version" {...toward(versions[at + 1])} />
    </div>
  );
}
