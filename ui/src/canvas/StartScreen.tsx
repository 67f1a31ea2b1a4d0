import { ArrowRight, FolderOpen } from "lucide-react";
import { useId, useState } from "react";
import logo from "../../../icons/icon.svg";
import { chooseFolder } from "../api/system";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Input } from "../controls/Fields";
import { CANVAS_REGION } from "../controls/keyboard";
import { orToast } from "../controls/toasts";
import { useNavigation } from "../state/navigation";
import { addChat, startFrom } from "./actions";
import "./StartScreen.css";

const ORIGIN = { x: 0, y: 0 };

export function StartScreen() {
  const [url, setUrl] = useState("");
  const { attempt, busy, error, clearError } = useAttempt();
  const errorId = useId();

  async function startFromFolder() {
    const folder = await chooseFolder();
    if (folder !== null) await startFrom(folder, ORIGIN);
  }

  return (
    <div className="start" {...CANVAS_REGION}>
      <img src={logo} alt="" width={48} height={48} draggable={false} />
      <h1>Ask about any repository</h1>
      <p className="soft">Pull your course or project, ask about it in a chat, and see exactly what is sent.</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(() => startFrom(url, ORIGIN));
        }}
      >
        <div className="start-field">
          <Input
            autoFocus
            aria-label="Paste a repository URL"
            placeholder="Paste a repository URL"
            aria-invalid={error !== null}
            aria-describedby={errorId}
            value={url}
            onChange={(event) => {
              setUrl(event.target.value);
              clearError();
            }}
          />
          <Button type="submit" variant="primary" busy={busy} disabled={!url.trim()}>
            Pull <ArrowRight />
          </Button>
        </div>
        <div id={errorId} className="start-note">
          <FieldError error={error} />
          {!error && (
            <p className="caption">
              A link to any page of it works, and so do <code>owner/repo</code> and a whole <code>git clone</code> line.
            </p>
          )}
        </div>
      </form>
      <div className="start-others">
        <Button icon={FolderOpen} onClick={() => void attempt(startFromFolder)}>
          Choose a folder…
        </Button>
        <Button variant="quiet" onClick={() => orToast(addChat(ORIGIN))}>
          Start with a chat
        </Button>
        <Button variant="quiet" onClick={() => useNavigation.setState({ skippedStart: true })}>
          Open an empty canvas
        </Button>
      </div>
    </div>
  );
}
