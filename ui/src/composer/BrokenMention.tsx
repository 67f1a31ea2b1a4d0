import { useState } from "react";
import { call } from "../api/core";
import type { AppError, Fix, MentionMark, NodeId } from "../api/generated";
import { Button } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { orToast } from "../controls/toasts";
import { PullProgress } from "../repo/PullProgress";
import { failureTitle } from "../repo/wording";
import { withOverride, withReplacement } from "../state/draft";
import { changeDraft } from "../state/drafts";
import { useWorkspace } from "../state/workspace";

interface Props {
  chat: NodeId;
  mention: MentionMark;
  problem: AppError;
  /** Runs when a fix is chosen, to move the focus off a button that is about to disappear. */
  onFix: () => void;
  onPulled: () => void;
}

export function BrokenMention({ chat, mention, problem, onFix, onPulled }: Props) {
  const [waiting, setWaiting] = useState(false);
  const toPull = mention.fixes.find((fix) => fix.kind === "pull")?.repo;
  const repo = useWorkspace((state) => (toPull === undefined ? undefined : state.repos[toPull]));

  async function apply(fix: Fix) {
    onFix();
    switch (fix.kind) {
      case "pull":
        setWaiting(true);
        if (await call("pull", { repo: fix.repo }).finally(() => setWaiting(false))) onPulled();
        break;
      case "attach": {
        const source = useWorkspace.getState().repos[fix.repo]?.node?.id;
        if (source !== undefined) await call("attach", { source, target: chat });
        break;
      }
      case "replace":
        changeDraft(chat, (draft) => withReplacement(draft, mention, fix.text));
        break;
      case "include-once":
        changeDraft(chat, (draft) => withOverride(draft, "include_once", mention.text));
        break;
      case "send-as-text":
        changeDraft(chat, (draft) => withOverride(draft, "as_text", mention.text));
        break;
    }
  }

  const buttons = mention.fixes.map((fix) => (
    <Button key={label(fix)} small busy={fix.kind === "pull" && waiting} onClick={() => orToast(apply(fix))}>
      <span className="truncate">{label(fix)}</span>
    </Button>
  ));

  return (
    <ErrorCallout title={<code>{mention.text}</code>} error={problem} actions={buttons}>
      {repo?.state === "pulling" && <PullProgress progress={repo.progress} />}
      {repo?.error && (
        <p>
          <strong>{failureTitle(repo.error.code)}.</strong> {repo.error.message}
        </p>
      )}
    </ErrorCallout>
  );
}

function label(fix: Fix): string {
  switch (fix.kind) {
    case "pull":
      return "Pull and send";
    case "attach":
      return "Attach";
    case "replace":
      return `Use ${fix.text}`;
    case "include-once":
      return "Include this once";
    case "send-as-text":
      return "Send as plain text";
  }
}
