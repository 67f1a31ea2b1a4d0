import { FolderOpen } from "lucide-react";
import { useId, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { call } from "../api/core";
import { chooseFolder } from "../api/system";
import { useAttempt } from "../api/useAttempt";
import { Button, IconButton } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Input } from "../controls/Fields";
import { globalRepos, useWorkspace } from "../state/workspace";
import { GlobalRepo } from "./GlobalRepo";
import { Section } from "./Section";

export function GlobalRepos() {
  const repos = useWorkspace(useShallow(globalRepos));
  return (
    <Section title="Global repositories" about="Every chat can mention these, with nothing to attach.">
      <AddForm />
      {repos.map((repo) => (
        <GlobalRepo key={repo.id} repo={repo} />
      ))}
      {repos.length === 0 && <p className="settings-none">None yet. Your course’s repository is a good first one.</p>}
    </Section>
  );
}

function AddForm() {
  const [url, setUrl] = useState("");
  const [alias, setAlias] = useState("");
  const { attempt, busy, error, clearError } = useAttempt();
  const errorId = useId();

  async function add(source: string | null) {
    if (source === null) return;
    await call("add_global_repo", { url: source, alias: alias.trim() || null });
    setUrl("");
    setAlias("");
  }

  return (
    <form
      className="add-global"
      onChange={clearError}
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(() => add(url));
      }}
    >
      <Input
        aria-label="URL of a global repository"
        aria-describedby={errorId}
        placeholder="Repository URL"
        value={url}
        onChange={(event) => setUrl(event.target.value)}
      />
      <Input
        aria-label="Alias (optional)"
        placeholder="Alias (optional)"
        value={alias}
        onChange={(event) => setAlias(event.target.value)}
      />
      <Button type="submit" busy={busy} disabled={!url.trim()}>
        Add and pull
      </Button>
      <IconButton
        variant="plain"
        icon={FolderOpen}
        label="Choose a folder…"
        onClick={() => void attempt(() => chooseFolder().then(add))}
      />
      <FieldError id={errorId} error={error} />
    </form>
  );
}
