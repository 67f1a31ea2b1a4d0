import { create } from "zustand";
import { subscribe } from "../api/core";
import type { NodeId, Repo } from "../api/generated";
import { applyTurnEvent, useThreads } from "../chat/threads";
import { applyEvent, initialState, type State } from "./reducer";

export const useWorkspace = create<State>(() => initialState);

/** Keeps `useWorkspace` in step with the core from now on. */
export function followCore(): Promise<void> {
  // A local folder changes without an event, most often while the student is away in an editor.
  window.addEventListener("focus", () => useWorkspace.setState(({ revision }) => ({ revision: revision + 1 })));
  return subscribe((event) => {
    useThreads.setState((state) => applyTurnEvent(state, event));
    useWorkspace.setState((state) => applyEvent(state, event));
  });
}

export function repoAtNode(state: State, node: NodeId): Repo | undefined {
  return Object.values(state.repos).find((repo) => repo.node?.id === node);
}

export function globalRepos(state: State): Repo[] {
  return Object.values(state.repos).filter((repo) => !repo.node);
}

/** A chat's attached repositories, then the global ones. */
export function reposInReach(state: State, chat: NodeId): Repo[] {
  const attached = state.edges.flatMap((edge) => (edge.target === chat ? (repoAtNode(state, edge.source) ?? []) : []));
  return [...attached, ...globalRepos(state)];
}

/** The attached repositories that are set to send a chat their relevant passages. */
export function passageRepos(state: State, chat: NodeId): Repo[] {
  return reposInReach(state, chat).filter((repo) => repo.node && repo.mode === "relevant-passages");
}

export function canvasIsEmpty(state: State): boolean {
  return Object.keys(state.chats).length === 0 && Object.values(state.repos).every((repo) => !repo.node);
}
