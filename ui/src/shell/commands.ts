import {
  ArchiveRestore,
  Command as CommandIcon,
  CopyPlus,
  Download,
  FileInput,
  Keyboard,
  MessageSquare,
  PanelLeft,
  Pencil,
  Plus,
  Search,
  Trash2,
  Workflow,
} from "lucide-react";
import type { Canvas } from "../api/generated";
import { welcome } from "../canvas/actions";
import { addCanvas, deleteCanvas, duplicateCanvas, exportCanvas, importCanvas, renameCanvas } from "../canvas/canvases";
import { stage } from "../canvas/stage";
import type { Command } from "../controls/command";
import { giveKeysTo } from "../controls/keyboard";
import { showView, useNavigation } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { showOverlay, useShell } from "./state";

function openChatId() {
  const { chat } = useNavigation.getState();
  return chat !== null && chat in useWorkspace.getState().chats ? chat : null;
}

/** Hands the keyboard to the open chat's node, from which Tab and Enter lead on. */
function goToCanvas() {
  const chat = openChatId();
  showView("canvas");
  giveKeysTo("canvas");
  if (chat === null) stage()?.pane.focus();
  else welcome({ nodes: [chat] });
}

/** Their keys work everywhere but in a dialog. */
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
    run: () => useNavigation.setState({ wantsCursor: true }),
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
    run: () => useShell.setState(({ narrow }) => ({ narrow: !narrow })),
  },
  shortcuts: {
    name: "Keyboard shortcuts",
    icon: Keyboard,
    keys: ["Mod+/"],
    run: () => showOverlay({ kind: "shortcuts" }),
  },
} satisfies Record<string, Command>;

export function canvasCommands(canvas: Canvas): Command[] {
  return [
    { name: "Rename canvas", icon: Pencil, run: () => renameCanvas(canvas.id) },
    { name: "Duplicate canvas", icon: CopyPlus, run: () => duplicateCanvas(canvas.id) },
    { name: "Export canvas…", icon: Download, run: () => exportCanvas(canvas) },
    { name: "Delete canvas", icon: Trash2, run: () => deleteCanvas(canvas) },
  ];
}
