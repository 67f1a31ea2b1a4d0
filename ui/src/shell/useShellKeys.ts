import { isAvailable, runCommand } from "../controls/command";
import { useKeys } from "../controls/keyboard";
import { isPressOf } from "../controls/keys";
import { globalCommands } from "./commands";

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
