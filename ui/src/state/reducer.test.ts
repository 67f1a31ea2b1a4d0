import { expect, test } from "vitest";
import type { Event, Repo, Turn } from "../api/generated";
import { applyEvent, applyThread, initialState, type State } from "./reducer";

const repo = (id: string, rest: Partial<Repo> = {}) =>
  ({ id, state: "pulled", indexing: null, branches: ["main"], ...rest }) as Repo;

const turn = (id: string, parent: string | null, rest: Partial<Turn> = {}) =>
  ({ id, parent, chat: "chat", status: "done", answer: "", ...rest }) as Turn;

const workspace = (...repos: Repo[]): Event => ({
  kind: "workspace",
  workspace: { viewport: null, repos, chats: [], edges: [], settings: structuredClone(initialState.settings) },
});
const began = (id: string, parent: string | null): Event => ({
  kind: "turn",
  turn: turn(id, parent, { status: "streaming" }),
});
const answer = (id: string, text: string): Event => ({ kind: "answer", chat: "chat", turn: id, text });

const after = (state: State, ...events: Event[]) => events.reduce(applyEvent, state);
const twoTurns = applyThread(initialState, "chat", [turn("1", null), turn("2", "1")]);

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

test("a streamed token changes its own turn and nothing else", () => {
  const before = after(twoTurns, began("3", "2"), answer("3", "Pax"));
  const now = after(before, answer("3", "Paxos"));
  expect(now.turns["3"].answer).toBe("Paxos");
  expect(now.turns["2"]).toBe(before.turns["2"]);
  expect(Object.keys(now).filter((key) => now[key] !== before[key])).toEqual(["turns"]);
});

test("a retry takes the place of the turn that it repeats", () => {
  expect(after(twoTurns, began("3", "1")).threads.chat).toEqual(["1", "3"]);
  expect(after(twoTurns, began("3", null)).threads.chat).toEqual(["3"]);
});

test("a turn of a chat that was never opened is not taken for its whole thread", () => {
  expect(after(initialState, began("9", "8")).threads).toEqual({});
});

test("a thread read before a turn began does not drop that turn", () => {
  const state = applyThread(after(twoTurns, began("3", "2")), "chat", [turn("1", null), turn("2", "1")]);
  expect(state.threads.chat).toEqual(["1", "2", "3"]);
});

test("a thread read in mid-stream does not undo the end of the answer", () => {
  const ended = after(initialState, began("1", null), { kind: "turn", turn: turn("1", null, { answer: "Whole." }) });
  const state = applyThread(ended, "chat", [turn("1", null, { status: "streaming", answer: "Wh" })]);
  expect(state.turns["1"]).toMatchObject({ status: "done", answer: "Whole." });
});
