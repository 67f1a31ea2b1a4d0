import { Check, Eye } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { call } from "../api/core";
import type { NodeId, TurnId } from "../api/generated";
import { Button, IconButton } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { TurnInspector } from "../inspector/Inspector";
import { useThreads } from "../state/threads";
import { Reply } from "./Reply";

interface Props {
  chat: NodeId;
  id: TurnId;
  /** Whether the thread goes on from this answer. */
  chosen: boolean;
  children: ReactNode;
}

/** One answer of a side-by-side comparison. */
export function Column({ chat, id, chosen, children }: Props) {
  const { name, requests } = useThreads(
    useShallow(({ turns: { [id]: turn } }) => ({ name: turn?.model, requests: turn?.requests })),
  );
  const [inspecting, setInspecting] = useState(false);

  return (
    <section className="turn-column" aria-label={`Answer of ${name ?? "a model"}`} data-chosen={chosen}>
      <header>
        <strong className="truncate" title={name}>
          {name}
        </strong>
        <IconButton small icon={Eye} label="See what was sent" onClick={() => setInspecting(true)} />
        <Button
          small
          variant={chosen ? "quiet" : "plain"}
          icon={chosen ? Check : undefined}
          title="The chat goes on from this answer, with its model"
          onClick={() => orToast(call("choose_column", { chat, turn: id }))}
        >
          {chosen ? "Chosen" : "Choose"}
        </Button>
      </header>
      <Reply chat={chat} id={id}>
        {children}
      </Reply>
      {inspecting && <TurnInspector turn={id} requests={requests ?? 1} onClose={() => setInspecting(false)} />}
    </section>
  );
}
