import { create } from "zustand";
import { subscribe } from "../api/core";
import type { Canvas, NodeId, Repo } from "../api/generated";
import { toast } from "../controls/toasts";
import { applyEvent, initialState, type State } from "./reducer";
import { applyTurnEvent, useThreads } from "./threads";

export const useWorkspace = create<State>(() => initialState);

/** Keeps `useWorkspace` in step with the core from now on. */
export function syncWithCore(): Promise<void> {
  // A local folder changes without an event, most often while the student is away in an editor.
  window.addEventListener("focus", () => useWorkspace.setState(({ revision }) => ({ revision: revision + 1 })));
  return subscribe((event) => {
    if (event.kind === "backup-failed") {
      toast({
        tone: "danger",
        title: "Today’s backup could not be made",
        detail: `${event.error.message} ${event.error.hint}`,
      });
    }
    useThreads.setState((state) => applyTurnEvent(state, event));
    useWorkspace.setState((state) => applyEvent(state, event));
  });
}

/** An index for `repoAtNode`. Every edge calls that on every event, so a linear search would be quadratic. */
const reposByNode = new WeakMap<State["repos"], Map<NodeId | undefined, Repo>>();

export function repoAtNode({ repos }: State, node: NodeId): Repo | undefined {
  const index = reposByNode.get(repos) ?? new Map(Object.values(repos).map((repo) => [repo.node?.id, repo]));
  reposByNode.set(repos, index);
  return index.get(node);
}

export function nodeName(state: State, node: NodeId): string {
  return (state.chats[node] ?? state.notes[node])?.title ?? repoAtNode(state, node)?.alias ?? "";
}

export function shownCanvas({ canvases, canvas }: State): Canvas | undefined {
  return canvases.find(({ id }) => id === canvas);
}

export function globalRepos(state: State): Repo[] {
  return Object.values(state.repos).filter((repo) => repo.global);
}

export function attachedRepos(state: State, chat: NodeId): Repo[] {
  return state.edges.flatMap((edge) => (edge.target === chat ? (repoAtNode(state, edge.source) ?? []) : []));
}

/** A chat's attached repositories, then the other global ones. */
export function mentionableRepos(state: State, chat: NodeId): Repo[] {
  return [...new Set([...attachedRepos(state, chat), ...globalRepos(state)])];
}

/** The attached repositories that are set to send a chat their relevant passages. */
export function passageRepos(state: State, chat: NodeId): Repo[] {
  return attachedRepos(state, chat).filter((repo) => repo.mode === "relevant-passages");
}

/** Whether there is one canvas, with nothing on it and nothing to undo or redo. */
export function isUntouched({ canvases, history, chats, notes, repos }: State): boolean {
  const nodes = [...Object.values(chats), ...Object.values(notes), ...Object.values(repos).filter((repo) => repo.node)];
  return canvases.length === 1 && nodes.length === 0 && history.undo === null && history.redo === null;
}
