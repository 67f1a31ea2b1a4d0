import { useShortcuts } from "../controls/keyboard";
import { ChatSearch } from "../palette/ChatSearch";
import { CommandPalette } from "../palette/CommandPalette";
import { DeletedList } from "../palette/DeletedList";
import { useOverlay } from "../palette/overlay";
import { ShortcutSheet } from "../palette/ShortcutSheet";
import { appCommands, globalCommands, SHELL } from "./commands";

/** Binds the shortcuts that work in every view, and draws the dialog that one has opened. */
export function Overlays() {
  const overlay = useOverlay();
  useShortcuts("app", globalCommands());
  switch (overlay?.kind) {
    case "commands":
      return <CommandPalette commands={appCommands().filter((command) => command !== SHELL.palette)} />;
    case "search":
      return <ChatSearch first={overlay.query} />;
    case "deleted":
      return <DeletedList />;
    case "shortcuts":
      return <ShortcutSheet commands={globalCommands()} />;
    case undefined:
      return null;
  }
}
