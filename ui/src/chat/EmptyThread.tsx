import { AtSign, Paperclip } from "lucide-react";
import { Fragment } from "react";
import type { NodeId } from "../api/generated";
import { Placeholder } from "../controls/Placeholder";
import { reposInReach, useWorkspace } from "../state/workspace";

const examples = [
  [":main.py", "a file"],
  [":main.py#L10-L40", "some lines"],
  [":src/", "a folder"],
  ["", "every filtered file"],
];

export function EmptyThread({ chat }: { chat: NodeId }) {
  const alias = useWorkspace((state) => reposInReach(state, chat)[0]?.alias);
  if (alias === undefined) {
    return (
      <Placeholder icon={Paperclip} title="Attach a repository to ask about it">
        Drag from a repository’s handle to this chat’s node, or use Attach above. You can also just ask.
      </Placeholder>
    );
  }
  return (
    <Placeholder icon={AtSign} title={`Ask about ${alias}`}>
      <p>
        Type <code>@git:</code> to choose what the model gets to read.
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
