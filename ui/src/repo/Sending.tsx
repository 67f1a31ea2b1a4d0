import { ChevronDown } from "lucide-react";
import { useId, type ReactElement } from "react";
import type { Mode, Repo } from "../api/generated";
import { Button } from "../controls/Button";
import { Switch } from "../controls/Choices";
import { Menu, MenuChoices } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { editRepo } from "./actions";
import { aboutMode, aboutResending, MODE_NAMES, MODES } from "./wording";

/** The three modes of a repository node, each with its meaning. */
export function ModeMenu({ repo, trigger }: { repo: Repo; trigger: ReactElement }) {
  return (
    <Menu trigger={trigger}>
      <MenuChoices<Mode>
        label={`What ${repo.alias} sends to its chats`}
        options={MODES.map((mode) => ({ value: mode, name: MODE_NAMES[mode], about: aboutMode({ ...repo, mode }) }))}
        value={repo.mode}
        onChange={(value) => orToast(editRepo(repo.id, { field: "mode", value }))}
      />
    </Menu>
  );
}

export function ModeChoice({ repo }: { repo: Repo }) {
  const id = useId();
  const name = MODE_NAMES[repo.mode];
  return (
    <div className="mode-choice">
      <div>
        Sends
        <ModeMenu
          repo={repo}
          trigger={
            <Button small aria-label={`Sends: ${name}`} aria-describedby={id}>
              {name}
              <ChevronDown />
            </Button>
          }
        />
      </div>
      <p id={id}>{aboutMode(repo)}</p>
    </div>
  );
}

export function AlwaysResend({ repo }: { repo: Repo }) {
  return (
    <Switch
      checked={repo.always_resend}
      about={aboutResending(repo)}
      onChange={(value) => orToast(editRepo(repo.id, { field: "always_resend", value }))}
    >
      Always resend
    </Switch>
  );
}
