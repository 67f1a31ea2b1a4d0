import { ChevronUp } from "lucide-react";
import { call } from "../api/core";
import type { Chat, Usage } from "../api/generated";
import { UsageBar, UsageLegend, usageTotal } from "../chat/Usage";
import { Button } from "../controls/Button";
import { Popover } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { compact } from "../format/quantities";

const NOTHING: Usage = { instructions: 0, history: 0, content: 0, message: 0, total: 0, budget: null, files: 0 };

function setCap({ node }: Chat, value: number | null) {
  orToast(call("edit_chat", { chat: node.id, edit: { field: "cap", value } }));
}

export function RaiseCap({ chat, to }: { chat: Chat; to: number }) {
  return (
    <Button small onClick={() => setCap(chat, to)}>
      Raise the cap to {compact(to)}
    </Button>
  );
}

/** `usage` is absent until the first preview has come. */
export function Meter({ chat, usage, stale }: { chat: Chat; usage: Usage | undefined; stale: boolean }) {
  const { tokens, cap, default_cap, raise_to, explanation } = chat.budget;
  const shown = usage ?? { ...NOTHING, budget: tokens };
  const figures = `${compact(shown.total)} / ${compact(tokens)}`;
  return (
    <div className="meter fades-when-busy" aria-busy={stale}>
      <UsageBar usage={shown} />
      <Popover
        label="Budget"
        className="budget"
        side="top"
        align="end"
        trigger={
          <Button small variant="quiet" aria-label={`Budget: ${figures}`}>
            {figures}
            <ChevronUp />
          </Button>
        }
      >
        <strong>{usageTotal(shown)}</strong>
        <p className="caption">{explanation}</p>
        <div className="callout-actions">
          {raise_to !== null && <RaiseCap chat={chat} to={raise_to} />}
          {cap !== default_cap && (
            <Button small onClick={() => setCap(chat, null)}>
              Back to the default of {compact(default_cap)}
            </Button>
          )}
        </div>
      </Popover>
      <UsageLegend usage={shown} />
    </div>
  );
}
