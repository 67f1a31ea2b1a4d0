import type { AppError, Chat, Completion, Preview } from "../api/generated";
import { Notices } from "../chat/Notices";
import { Button } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { showView } from "../state/navigation";
import { BrokenMention } from "./BrokenMention";
import { RaiseCap } from "./Meter";

interface Props {
  chat: Chat;
  preview: Preview | undefined;
  /** Why the last attempt to send, copy or preview failed. */
  failure: AppError | null;
  /** The mention that is still being typed, about which it is too early to complain. */
  typing: Completion | undefined;
  onFix: () => void;
  onPulled: () => void;
}

/** Everything that would stop the draft or change it on its way. */
export function Problems({ chat, preview, failure, typing, onFix, onPulled }: Props) {
  const broken = (preview?.mentions ?? []).flatMap((mention) =>
    mention.problem ? [{ mention, problem: mention.problem }] : [],
  );
  const shown = broken.filter(
    ({ mention }, index) =>
      !(typing && mention.from <= typing.to && typing.from <= mention.to) &&
      broken.findIndex((other) => other.mention.text === mention.text) === index,
  );
  const error = failure ?? preview?.error;
  const raise = chat.budget.raise_to !== null && <RaiseCap chat={chat} to={chat.budget.raise_to} />;

  return (
    <>
      {shown.map(({ mention, problem }) => (
        <BrokenMention
          key={mention.text}
          chat={chat.node.id}
          mention={mention}
          problem={problem}
          onFix={onFix}
          onPulled={onPulled}
        />
      ))}
      {error && (
        <ErrorCallout
          error={error}
          actions={
            error.code === "no-model" ? (
              <Button small onClick={() => showView("settings")}>
                Open Settings
              </Button>
            ) : (
              error.code === "message-too-long" && raise
            )
          }
        />
      )}
      {/* On its way to a file, a mention stands for the whole repository, which seldom fits. */}
      {preview && !typing && <Notices notices={preview.notices} remedy={raise} />}
    </>
  );
}
