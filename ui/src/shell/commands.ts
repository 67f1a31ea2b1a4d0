import {
  ArchiveRestore,
  Command as CommandIcon,
  FileInput,
  Keyboard,
  MessageSquare,
  PanelLeft,
  Plus,
  Search,
  Workflow,
} from "lucide-react";
import { addCanvas, importCanvas } from "../canvas/canvases";
import { ADD } from "../canvas/commands";
import { mountedCanvas } from "../canvas/mounted";
import type { Command } from "../controls/command";
import { giveKeysTo } from "../controls/keyboard";
import { showOverlay } from "../palette/overlay";
import { focusComposer, reveal, showView, useNavigation } from "../state/navigation";
import { useSidebar } from "../state/sidebar";
import { useWorkspace } from "../state/workspace";
import { VIEWS } from "./views";

function openChatId() {
  const { chat } = useNavigation.getState();
  return chat !== null && chat in useWorkspace.getState().chats ? chat : null;
}

/** Moves the focus to the open chat's node or, without one, to the canvas. */
function goToCanvas() {
  const chat = openChatId();
  showView("canvas");
  giveKeysTo("canvas");
  if (chat === null) mountedCanvas()?.pane.focus();
  else reveal({ nodes: [chat] });
}

/** The shell's commands. Their shortcuts work everywhere but in a dialog. */
export const SHELL = {
  palette: {
    name: "Command palette",
    icon: CommandIcon,
    keys: ["Mod+P"],
    run: () => showOverlay({ kind: "commands" }),
  },
  search: {
    name: "Search all chats",
    icon: Search,
    keys: ["Mod+Shift+F"],
    run: () => showOverlay({ kind: "search", query: "" }),
  },
  toChat: {
    name: "Go to the message box",
    icon: MessageSquare,
    keys: ["Mod+L"],
    when: () => openChatId() !== null,
    run: focusComposer,
  },
  toCanvas: { name: "Go to the canvas", icon: Workflow, keys: ["Mod+G"], run: goToCanvas },
  newCanvas: { name: "New canvas", icon: Plus, keys: ["Mod+T"], run: addCanvas },
  import: { name: "Import a canvas…", icon: FileInput, keys: ["Mod+O"], run: () => importCanvas() },
  deleted: {
    name: "Restore a deleted canvas, chat or note, or erase it…",
    icon: ArchiveRestore,
    run: () => showOverlay({ kind: "deleted" }),
  },
  sidebar: {
    name: "Toggle the sidebar",
    icon: PanelLeft,
    keys: ["Mod+B"],
    run: () => useSidebar.setState(({ narrow }) => ({ narrow: !narrow })),
  },
  shortcuts: {
    name: "Keyboard shortcuts",
    icon: Keyboard,
    keys: ["Mod+/"],
    run: () => showOverlay({ kind: "shortcuts" }),
  },
} satisfies Record<string, Command>;

/** The shell's commands, and one to open each view. */
export function appCommands(): Command[] {
  const views = VIEWS.map(({ view, name, icon }) => ({
    name: `Open ${name}`,
    icon,
    keys: view === "settings" ? ["Mod+,"] : [],
    run: () => showView(view),
  }));
  return [...Object.values<Command>(SHELL), ...views];
}

/** The commands that work in every view. */
export function globalCommands(): Command[] {
  return [...Object.values<Command>(ADD), ...appCommands()];
}
