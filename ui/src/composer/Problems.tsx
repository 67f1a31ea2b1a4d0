import type { ReactNode } from "react";
import type { AppError, Chat, Code, Completion, Draft, NodeId } from "../api/generated";
import type { ReplyState } from "../api/useReply";
import { Button } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { Notices } from "../manifest/Notices";
import { mentionChanged } from "../state/draft";
import { saveDrafts, useSaveFailure } from "../state/drafts";
import { showSettings } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { BrokenMention } from "./BrokenMention";
import { RaiseCap } from "./Meter";

interface Props {
  chat: Chat;
  draft: Draft;
  previewed: ReplyState<"preview">["last"];
  /** Why the last attempt to send, copy or preview failed. */
  failure: AppError | null;
  /** The mention that is still being typed, about which it is too early to complain. */
  typing: Completion | undefined;
  onFix: () => void;
  onSend: () => void;
}

/** The errors that would stop the draft from being sent, and the notices about what would be cut or masked. */
export function Problems({ chat, draft, previewed, failure, typing, onFix, onSend }: Props) {
  const preview = previewed?.reply;
  const broken = (preview?.mentions ?? []).flatMap((mention) =>
    // Hidden as soon as it is fixed. If it stayed until the next preview, the other buttons would move under the
    // pointer.
    mention.problem && previewed && !mentionChanged(mention.text, previewed.args.draft, draft)
      ? [{ mention, problem: mention.problem }]
      : [],
  );
  const shown = broken.filter(
    ({ mention }, index) =>
      !(typing && mention.from <= typing.to && typing.from <= mention.to) &&
      broken.findIndex((other) => other.mention.text === mention.text) === index,
  );
  // Notices wait until the mentions are complete and valid. A half-typed mention means the whole repository, which
  // seldom fits, and notices that came and went would move the fix buttons under the pointer.
  const settled = !typing && !preview?.mentions.some((mention) => mention.problem);
  const error = failure ?? preview?.error;
  const raise = chat.budget.raise_to !== null && <RaiseCap chat={chat} to={chat.budget.raise_to} />;
  const searchLink = useWorkspace((state) => state.settings.search.model === null) && (
    <button type="button" className="text-button" onClick={() => showSettings("Search")}>
      Get a search model
    </button>
  );
  const remedies: Partial<Record<Code, ReactNode>> = {
    "no-model": (
      <Button small onClick={() => showSettings("Models", "provider")}>
        Open Settings
      </Button>
    ),
    "vault-locked": (
      <Button small onClick={onSend}>
        Retry
      </Button>
    ),
    "message-too-long": raise,
  };

  return (
    <>
      {shown.map(({ mention, problem }) => (
        <BrokenMention
          key={mention.text}
          chat={chat.node.id}
          mention={mention}
          problem={problem}
          onFix={onFix}
          onPulled={onSend}
        />
      ))}
      <Unsaved chat={chat.node.id} />
      {error && <ErrorCallout error={error} actions={remedies[error.code]} />}
      {preview && settled && <Notices notices={preview.notices} remedy={raise} searchLink={searchLink} />}
    </>
  );
}

function Unsaved({ chat }: { chat: NodeId }) {
  const error = useSaveFailure(chat);
  const retry = (
    <Button small onClick={() => saveDrafts(chat)}>
      Save again
    </Button>
  );
  return (
    error && (
      <ErrorCallout title="This draft is not saved, and goes when Lectern closes" error={error} actions={retry} />
    )
  );
}
