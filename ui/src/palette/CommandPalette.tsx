import { Command as List, defaultFilter } from "cmdk";
import { FileDown, FolderGit2, MessageSquare, Search, StickyNote, Workflow } from "lucide-react";
import { useState } from "react";
import type { NodeId } from "../api/generated";
import { switchToCanvas } from "../canvas/canvases";
import { ADD, canvasCommands, EDIT } from "../canvas/commands";
import { exportChat } from "../chat/exportChat";
import { isAvailable, type Command } from "../controls/command";
import { formatKeys } from "../controls/keys";
import { openAndRevealChat, reveal, showView, useNavigation } from "../state/navigation";
import { shownCanvas, useWorkspace } from "../state/workspace";
import { Choice, Finder } from "./Finder";
import { showOverlay } from "./overlay";

const MOST_SHOWN = 50;
/** Below this score, a match is only a few letters scattered over the name. */
const LEAST_SCORE = 0.05;

type Entry = Command & { id: string; group: string };

function entries(appCommands: Command[]): Entry[] {
  const state = useWorkspace.getState();
  const canvas = shownCanvas(state);
  const chat = state.chats[useNavigation.getState().chat ?? ""];
  const onCanvas = (show: () => void) => () => {
    showView("canvas");
    show();
  };
  const showNode = (node: NodeId) => onCanvas(() => reveal({ nodes: [node] }));
  const groups: Record<string, Command[]> = {
    Add: Object.values(ADD),
    Lectern: appCommands,
    "This chat": chat?.turns ? [{ name: "Export chat as Markdown…", icon: FileDown, run: () => exportChat(chat) }] : [],
    "This canvas": [...(canvas ? canvasCommands(canvas) : []), ...Object.values<Command>(EDIT)],
    Canvases: state.canvases.map(({ id, name }) => ({ name, icon: Workflow, run: () => switchToCanvas(id) })),
    Chats: Object.values(state.chats).map(({ node, title }) => ({
      name: title,
      icon: MessageSquare,
      run: onCanvas(() => openAndRevealChat(node.id)),
    })),
    Repositories: Object.values(state.repos).flatMap(({ node, alias }) =>
      node ? [{ name: alias, icon: FolderGit2, run: showNode(node.id) }] : [],
    ),
    Notes: Object.values(state.notes).map(({ node, title }) => ({
      name: title,
      icon: StickyNote,
      run: showNode(node.id),
    })),
  };
  return Object.entries(groups).flatMap(([group, commands]) =>
    commands.filter(isAvailable).map((command, index) => ({ ...command, group, id: `${group} ${index}` })),
  );
}

function matching(all: Entry[], query: string): Entry[] {
  const scored = all.map((entry) => ({ entry, score: defaultFilter(entry.name, query) }));
  const best = scored.filter(({ score }) => score >= LEAST_SCORE).sort((a, b) => b.score - a.score);
  return best.map(({ entry }) => entry);
}

/** Lists `commands` beside those of the canvas, and everything that can be opened by its name. */
export function CommandPalette({ commands }: { commands: Command[] }) {
  const [all] = useState(() => entries(commands));
  const [typed, setTyped] = useState("");
  const query = typed.trim();
  const shown = (query ? matching(all, query) : all).slice(0, MOST_SHOWN);
  return (
    <Finder title="Command palette" placeholder="Type a command, or a name to go to" query={typed} onQuery={setTyped}>
      {query ? (
        <>
          {shown.map((entry) => (
            <Row key={entry.id} entry={entry} aside={entry.group} />
          ))}
          <Choice id="search" run={() => showOverlay({ kind: "search", query })}>
            <Search />
            <span className="truncate">Search all chats for “{query}”</span>
          </Choice>
        </>
      ) : (
        [...new Set(shown.map(({ group }) => group))].map((group) => (
          <List.Group key={group} heading={group}>
            {shown.map((entry) => entry.group === group && <Row key={entry.id} entry={entry} />)}
          </List.Group>
        ))
      )}
    </Finder>
  );
}

function Row({ entry: { id, name, icon: Icon, keys, run }, aside }: { entry: Entry; aside?: string }) {
  const [first] = keys ?? [];
  return (
    <Choice id={id} run={run}>
      <Icon />
      <span className="truncate">{name}</span>
      {first ? <kbd>{formatKeys(first)}</kbd> : aside && <span className="finder-aside">{aside}</span>}
    </Choice>
  );
}
