import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { latestOnly } from "./latestOnly";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function slowCore() {
  const requests: { question: string; resolve: (answer: string) => void; reject: (error: string) => void }[] = [];
  const delivered: unknown[] = [];
  const latest = latestOnly(
    (question: string) => new Promise<string>((resolve, reject) => requests.push({ question, resolve, reject })),
    (question, outcome) => delivered.push([question, outcome.status === "fulfilled" ? outcome.value : outcome.reason]),
    100,
  );
  const ask = async (question: string, thenWait: number) => {
    latest.ask(question);
    await vi.advanceTimersByTimeAsync(thenWait);
  };
  return { ask, cancel: latest.cancel, requests, delivered, asked: () => requests.map(({ question }) => question) };
}

test("a burst of questions makes one request", async () => {
  const core = slowCore();
  await core.ask("a", 60);
  await core.ask("ab", 60);
  await core.ask("abc", 100);
  expect(core.asked()).toEqual(["abc"]);
});

test("one request is in flight at a time, and an overtaken reply is dropped", async () => {
  const core = slowCore();
  await core.ask("a", 100);
  await core.ask("ab", 100);
  await core.ask("abc", 100);
  expect(core.asked()).toEqual(["a"]);

  core.requests[0].resolve("old");
  await vi.runAllTimersAsync();
  core.requests[1].resolve("new");
  await vi.runAllTimersAsync();
  expect(core.asked()).toEqual(["a", "abc"]);
  expect(core.delivered).toEqual([["abc", "new"]]);
});

test("a failure is delivered and does not block later questions", async () => {
  const core = slowCore();
  await core.ask("a", 100);
  core.requests[0].reject("busy");
  await vi.runAllTimersAsync();
  await core.ask("b", 100);
  expect(core.delivered).toEqual([["a", "busy"]]);
  expect(core.asked()).toEqual(["a", "b"]);
});

test("cancelling drops the reply in flight and the question in waiting", async () => {
  const core = slowCore();
  await core.ask("a", 100);
  await core.ask("b", 10);
  core.cancel();
  core.requests[0].resolve("late");
  await vi.runAllTimersAsync();
  expect(core.asked()).toEqual(["a"]);
  expect(core.delivered).toEqual([]);
});
