import type { LucideIcon } from "lucide-react";
import type { Keys } from "./keys";
import { orToast } from "./toasts";

/** One thing that the student can do. Keys, menus, toolbars, the palette and the shortcut sheet all draw on these. */
export interface Command {
  name: string;
  icon: LucideIcon;
  /** The first is the one that is shown. */
  keys?: Keys[];
  /** Whether it can be done now. */
  when?: () => boolean;
  run: () => unknown;
}

export function isAvailable(command: Command): boolean {
  return command.when?.() ?? true;
}

export function runCommand(command: Pick<Command, "run">) {
  orToast(Promise.resolve(command.run()));
}
