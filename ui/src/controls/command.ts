import type { LucideIcon } from "lucide-react";
import type { Keys } from "./keys";
import { orToast } from "./toasts";

export interface Shortcut {
  /** Menus and tooltips show the first. */
  keys?: Keys[];
  /** Whether it can run now. */
  when?: () => boolean;
  /** Whether the key is left to the focused element and the webview just now. */
  ignoreKeyWhen?: () => boolean;
  /** Whether it runs again and again while its key is held. */
  repeats?: boolean;
  run: () => unknown;
}

/** An action with a name. Shortcuts, menus, toolbars, the palette and the shortcut sheet are all built from these. */
export interface Command extends Shortcut {
  name: string;
  icon: LucideIcon;
}

export function isAvailable(command: Shortcut): boolean {
  return command.when?.() ?? true;
}

export function runCommand(command: Shortcut) {
  orToast(Promise.resolve(command.run()));
}
