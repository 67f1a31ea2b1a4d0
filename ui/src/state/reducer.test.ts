import { expect, test } from "vitest";
import type { Event, Repo } from "../api/generated";
import { applyEvent, initialState, type State } from "./reducer";

const repo = (id: string, rest: Partial<Repo> = {}) =>
  ({ id, state: "pulled", indexing: null, branches: ["main"], ...rest }) as Repo;

const workspace = (...repos: Repo[]): Event => ({
  kind: "workspace",
  workspace: { ...structuredClone(initialState), repos, chats: [], notes: [] },
});

const after = (state: State, ...events: Event[]) => events.reduce(applyEvent, state);

test("a workspace event leaves what did not change as it was", () => {
  const before = after(initialState, workspace(repo("a"), repo("b")));
  const now = after(before, workspace(repo("b"), repo("c")));
  expect(Object.keys(now.repos)).toEqual(["b", "c"]);
  expect(now.repos.b).toBe(before.repos.b);
  expect(now.settings).toBe(before.settings);
});

test("a pull's end calls for a new preview, and its progress does not", () => {
  const pulling = after(initialState, workspace(repo("a", { state: "pulling" })));
  const progress = { phase: "receiving", done: 1, total: 2, bytes: 3 } as const;
  const further = after(pulling, { kind: "repo", repo: repo("a", { state: "pulling", progress }) });
  expect(further.repos.a.progress).toEqual(progress);
  expect(further.revision).toBe(pulling.revision);
  expect(after(further, { kind: "repo", repo: repo("a") }).revision).toBeGreaterThan(pulling.revision);
});

test("the index calls for a new preview at the end of each phase, and not at each step", () => {
  const indexed = (indexing: Repo["indexing"]): Event => ({ kind: "repo", repo: repo("a", { indexing }) });
  const reading = after(initialState, workspace(repo("a")), indexed({ phase: "reading", done: 1, total: 9 }));
  const rise = (event: Event) => after(reading, event).revision - reading.revision;
  expect(rise(indexed({ phase: "reading", done: 2, total: 9 }))).toBe(0);
  expect(rise(indexed({ phase: "embedding", done: 0, total: 30 }))).toBe(1);
  expect(rise(indexed(null))).toBe(1);
});

test("a download calls for a new preview at its end, and not at each step", () => {
  const downloaded = (done: number | null) => {
    const event = workspace(repo("a"));
    const installing = done === null ? null : ({ model: { kind: "english" }, done, total: 9 } as const);
    if (event.kind === "workspace") event.workspace.settings.search.installing = installing;
    return event;
  };
  const begun = after(initialState, downloaded(1));
  expect(after(begun, downloaded(2)).revision).toBe(begun.revision);
  expect(after(begun, downloaded(null)).revision).toBe(begun.revision + 1);
});

test("late news of a deleted repository does not bring it back", () => {
  expect(after(initialState, workspace(), { kind: "repo", repo: repo("gone") }).repos).toEqual({});
});

test("a streamed token leaves the workspace alone", () => {
  expect(after(initialState, { kind: "answer", chat: "chat", turn: "1", text: "Pax" })).toBe(initialState);
});
