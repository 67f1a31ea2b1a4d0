import { MessageCircleQuestionMark, Paperclip } from "lucide-react";
import { Fragment } from "react";
import { useShallow } from "zustand/react/shallow";
import type { NodeId } from "../api/generated";
import { formatKeys } from "../controls/keys";
import { Placeholder } from "../controls/Placeholder";
import { SEARCH_KEYS } from "../search/shortcut";
import { mentionableRepos, passageRepos, useWorkspace } from "../state/workspace";

const examples = [
  [":main.py", "a file"],
  [":main.py#L10-L40", "some lines"],
  [":slides.pdf#p4-6", "some pages"],
  [":src/", "a folder"],
  ["", "every filtered file"],
];

export function EmptyThread({ chat }: { chat: NodeId }) {
  const { alias, findsPassages } = useWorkspace(
    useShallow((state) => {
      const [searched] = passageRepos(state, chat);
      return { alias: (searched ?? mentionableRepos(state, chat)[0])?.alias, findsPassages: searched !== undefined };
    }),
  );
  if (alias === undefined) {
    return (
      <Placeholder icon={Paperclip} title="Attach a repository to ask about it">
        Drag from a repository’s handle to this chat’s node, or use Attach above. You can also just ask.
      </Placeholder>
    );
  }
  return (
    <Placeholder icon={MessageCircleQuestionMark} title={`Ask about ${alias}`}>
      <p>
        {findsPassages && "Just ask: Lectern finds the passages that fit your question. "}
        To choose what the model reads, type <code>@git:</code> or search with <kbd>{formatKeys(SEARCH_KEYS)}</kbd>.
      </p>
      <dl className="mention-examples">
        {examples.map(([target, meaning]) => (
          <Fragment key={meaning}>
            <dt>
              <span className="mention">
                @git:{alias}
                {target}
              </span>
            </dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </Placeholder>
  );
}
