import { ChevronUp } from "lucide-react";
import type { Chat, Usage } from "../api/generated";
import type { ReplyState } from "../api/useReply";
import { Button } from "../controls/Button";
import { Popover } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { compact } from "../format/quantities";
import { SectionList } from "../manifest/SectionList";
import { UsageBar, UsageLegend, usageTotal } from "../manifest/Usage";
import { editChat } from "../state/chats";

const NOTHING: Usage = { instructions: 0, history: 0, content: 0, message: 0, total: 0, budget: null, files: 0 };

function setCap({ node }: Chat, value: number | null) {
  orToast(editChat(node.id, { field: "cap", value }));
}

export function RaiseCap({ chat, to }: { chat: Chat; to: number }) {
  return (
    <Button small onClick={() => setCap(chat, to)}>
      Raise the cap to {compact(to)}
    </Button>
  );
}

/** The chat format wraps even an empty message in a few tokens, but an empty message is never sent. */
function withoutMessage(usage: Usage): Usage {
  return { ...usage, message: 0, total: usage.total - usage.message };
}

export function Meter({
  chat,
  previewed,
  stale,
}: {
  chat: Chat;
  previewed: ReplyState<"preview">["last"];
  stale: boolean;
}) {
  const { tokens, cap, default_cap, raise_to, explanation } = chat.budget;
  const usage = previewed?.reply.usage ?? { ...NOTHING, budget: tokens };
  const shown = previewed?.args.draft.text.trim() ? usage : withoutMessage(usage);
  const sections = previewed?.reply.sections ?? [];
  const added = sections.filter(({ tokens }) => tokens > 0).map(({ name, tokens }) => `${name} ${compact(tokens)}`);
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
        <SectionList sections={sections} />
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
      {added.length > 0 && <p className="meter-sections truncate">Of which: {added.join(" · ")}</p>}
    </div>
  );
}
