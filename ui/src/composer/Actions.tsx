import { ArrowUp, AtSign, Copy, Eye, Search, Square } from "lucide-react";
import { call } from "../api/core";
import type { Chat } from "../api/generated";
import { Button, IconButton } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { SEARCH_SHORTCUT } from "../search/useSearchShortcut";
import { showSettings } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import type { Way } from "./useSubmit";

interface Props {
  chat: Chat;
  empty: boolean;
  underWay: Way | null;
  onMention: () => void;
  onSearch: () => void;
  onInspect: () => void;
  onCopy: () => void;
  onSend: () => void;
}

export function Actions({ chat, empty, underWay, onMention, onSearch, onInspect, onCopy, onSend }: Props) {
  const model = useWorkspace((state) => state.settings.model?.model);
  return (
    <div className="composer-actions">
      <IconButton small icon={AtSign} label="Mention a file" onClick={onMention} />
      <IconButton small icon={Search} label={`Search the repositories (${SEARCH_SHORTCUT})`} onClick={onSearch} />
      <Button small variant="quiet" icon={Eye} onClick={onInspect}>
        Inspect
      </Button>
      <Button small variant="quiet" icon={Copy} disabled={empty} busy={underWay === "copy"} onClick={onCopy}>
        Copy prompt
      </Button>
      <span className="composer-model truncate" title={model}>
        {model}
      </span>
      {chat.streaming ? (
        <Button
          className="composer-send composer-stop"
          icon={Square}
          onClick={() => orToast(call("stop", { chat: chat.node.id }))}
        >
          Stop
        </Button>
      ) : model === undefined ? (
        <Button className="composer-send" title="Opens Settings" onClick={() => showSettings("Model", "base_url")}>
          Set up a model
        </Button>
      ) : (
        <Button
          className="composer-send"
          variant="primary"
          icon={ArrowUp}
          disabled={empty}
          busy={underWay === "send"}
          onClick={onSend}
        >
          Send
        </Button>
      )}
    </div>
  );
}
