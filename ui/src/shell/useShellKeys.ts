import { ADD } from "../canvas/commands";
import { isAvailable, runCommand, type Command } from "../controls/command";
import { useKeys } from "../controls/keyboard";
import { isPressOf } from "../controls/keys";
import { showView } from "../state/navigation";
import { SHELL } from "./commands";
import { VIEWS } from "./views";

/** The commands that work in every view. */
export function globalCommands(): Command[] {
  const views = VIEWS.map(({ view, name, icon }) => ({
    name: `Open ${name}`,
    icon,
    keys: view === "settings" ? ["Mod+,"] : [],
    run: () => showView(view),
  }));
  return [...Object.values<Command>(ADD), ...Object.values<Command>(SHELL), ...views];
}

function onKey(event: KeyboardEvent) {
  if (event.defaultPrevented) return;
  const command = globalCommands().find(({ keys }) => keys?.some((each) => isPressOf(each, event)));
  if (!command) return;
  // Also in a dialog: a webview would print, or open a file in place of the app.
  event.preventDefault();
  if (!event.repeat && !document.querySelector(".dialog") && isAvailable(command)) runCommand(command);
}

export function useShellKeys() {
  useKeys("anywhere", onKey);
}
