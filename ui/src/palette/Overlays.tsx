import { useShell } from "../shell/state";
import { useShellKeys } from "../shell/useShellKeys";
import { ChatSearch } from "./ChatSearch";
import { CommandPalette } from "./CommandPalette";
import { DeletedList } from "./DeletedList";
import { ShortcutSheet } from "./ShortcutSheet";

/** The keys that work in every view, and what they open. */
export function Overlays() {
  const overlay = useShell((state) => state.overlay);
  useShellKeys();
  switch (overlay?.kind) {
    case "commands":
      return <CommandPalette />;
    case "search":
      return <ChatSearch first={overlay.query} />;
    case "deleted":
      return <DeletedList />;
    case "shortcuts":
      return <ShortcutSheet />;
    case undefined:
      return null;
  }
}
