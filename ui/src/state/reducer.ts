import type {
  Chat,
  Courses,
  Edge,
  Event,
  Learning,
  Limits,
  NodeId,
  Repo,
  RepoId,
  Settings,
  Turn,
  TurnId,
  Viewport,
} from "../api/generated";
import { share } from "./share";

/** The window's copy of the core's state. */
export interface State {
  loaded: boolean;
  viewport: Viewport | null;
  repos: Record<RepoId, Repo>;
  chats: Record<NodeId, Chat>;
  edges: Edge[];
  settings: Settings;
  learning: Learning;
  /** Absent until the core has told of them. */
  courses: Courses | null;
  /** The turns of the chats that have been opened, oldest first. */
  threads: Record<NodeId, TurnId[]>;
  turns: Record<TurnId, Turn>;
  /** Each chat's turn that events last told of. */
  latest: Record<NodeId, TurnId>;
  /** Rises whenever a prompt might come out differently: not for progress, nor for a streamed token. */
  revision: number;
}

const NO_LIMITS: Limits = { received_mib: 0, files: 0, depth: 0, file_mib: 0, stall_seconds: 0 };

/** Nothing is drawn from this: the views wait for `loaded`. */
export const initialState: State = {
  loaded: false,
  viewport: null,
  repos: {},
  chats: {},
  edges: [],
  settings: {
    providers: [],
    models: [],
    default_model: null,
    model: null,
    key_variable: null,
    trusted_hosts: [],
    host_keys: [],
    credentials: [],
    model_key: null,
    vault: "empty",
    search: { model: null, offers: [], installing: null },
    limits: NO_LIMITS,
    default_limits: NO_LIMITS,
    unused_days: 0,
  },
  courses: null,
  threads: {},
  turns: {},
  latest: {},
  learning: { version: "", concepts: 0, due: 0, tutored: [] },
  revision: 0,
};

export function applyEvent(state: State, event: Event): State {
  switch (event.kind) {
    case "workspace": {
      const { viewport, repos, chats, edges, settings } = event.workspace;
      const now = {
        ...state,
        loaded: true,
        viewport: share(state.viewport, viewport),
        repos: share(state.repos, Object.fromEntries(repos.map((repo) => [repo.id, repo]))),
        chats: share(state.chats, Object.fromEntries(chats.map((chat) => [chat.node.id, chat]))),
        edges: share(state.edges, edges),
        settings: share(state.settings, settings),
      };
      return { ...now, revision: state.revision + (isOnlyDownload(state, now) ? 0 : 1) };
    }
    case "repo": {
      const known = state.repos[event.repo.id];
      // The last word of a pull must not bring back a repository that was deleted meanwhile.
      if (!known) return state;
      return {
        ...state,
        repos: { ...state.repos, [known.id]: share(known, event.repo) },
        revision: state.revision + (isOnlyProgress(known, event.repo) ? 0 : 1),
      };
    }
    case "turn": {
      const { turn } = event;
      const thread = state.threads[turn.chat];
      return {
        ...state,
        turns: { ...state.turns, [turn.id]: share(state.turns[turn.id], turn) },
        threads: thread ? { ...state.threads, [turn.chat]: withTurn(thread, turn) } : state.threads,
        latest: { ...state.latest, [turn.chat]: turn.id },
        revision: state.revision + 1,
      };
    }
    case "answer": {
      const turn = state.turns[event.turn];
      if (turn?.status !== "streaming") return state;
      return { ...state, turns: { ...state.turns, [turn.id]: { ...turn, answer: event.text } } };
    }
    case "learning": {
      const learning = share(state.learning, event.learning);
      return learning === state.learning ? state : { ...state, learning, revision: state.revision + 1 };
    }
    case "courses": {
      const courses = share(state.courses, event.courses);
      return courses === state.courses ? state : { ...state, courses, revision: state.revision + 1 };
    }
  }
}

function isOnlyDownload(before: State, now: State): boolean {
  const [was, is] = [before.settings.search.installing, now.settings.search.installing];
  if (!was || !is || was === is) return false;
  const settings = { ...now.settings, search: before.settings.search };
  return share(before, { ...now, settings }) === before;
}

function isOnlyProgress(before: Repo, now: Repo): boolean {
  if (before.state === "pulling" && now.state === "pulling") return true;
  const samePhase = before.indexing !== null && before.indexing.phase === now.indexing?.phase;
  return samePhase && share(before, { ...now, indexing: before.indexing }) === before;
}

/** Takes in a reply to `thread`. Replies are not ordered with events, so for a streaming turn the events are believed. */
export function applyThread(state: State, chat: NodeId, fetched: Turn[]): State {
  const turns = { ...state.turns };
  const latestId = state.latest[chat];
  for (const turn of fetched) {
    if (turn.id !== latestId || turn.status !== "streaming") turns[turn.id] = share(turns[turn.id], turn);
  }

  const ids = fetched.map((turn) => turn.id);
  const latest = latestId === undefined ? undefined : turns[latestId];
  const thread = latest?.status === "streaming" ? withTurn(ids, latest) : ids;
  return { ...state, turns, threads: { ...state.threads, [chat]: share(state.threads[chat], thread) } };
}

/** A new turn follows its parent, and so takes the place of the turn that it retries. */
function withTurn(thread: TurnId[], turn: Turn): TurnId[] {
  if (thread.includes(turn.id)) return thread;
  if (turn.parent === null) return [turn.id];
  const parent = thread.indexOf(turn.parent);
  return [...(parent < 0 ? thread : thread.slice(0, parent + 1)), turn.id];
}
