import { expect, test } from "vitest";
import { CHAT_SIZE, enclosing, REPO_SIZE } from "./geometry";
import { tidy, type Item } from "./tidy";

const heap = (...ids: string[]): Item[] =>
  ids.map((id) => ({ id, x: 160, y: -320, ...(id.startsWith("repo") ? REPO_SIZE : CHAT_SIZE) }));
const link = (source: string, target: string) => ({ source, target });

function overlapping(items: Item[]) {
  const meet = (a: Item, b: Item) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return items.filter((a) => items.some((b) => a !== b && meet(a, b)));
}

test("attachments run to the right, and a branch hangs below its chat", () => {
  const attachments = [link("repo", "chat"), link("repo", "branch"), link("note", "chat")];
  const placed = tidy(heap("branch", "chat", "note", "repo"), attachments, [link("chat", "branch")]);
  const { branch, chat, note, repo } = Object.fromEntries(placed.map((item) => [item.id, item]));
  expect(chat.x).toBeGreaterThan(Math.max(repo.x + repo.width, note.x + note.width));
  expect(branch.x).toBe(chat.x);
  expect(branch.y).toBeGreaterThan(chat.y + chat.height);
  expect(overlapping(placed)).toEqual([]);
  expect(enclosing(placed)).toMatchObject({ x: 160, y: -320 });
});

test("many groups fill a window's shape, and a second tidy moves nothing", () => {
  const numbers = Array.from({ length: 60 }, (_, number) => number);
  const links = numbers.map((number) => link(`repo${number}`, `chat${number}`));
  const placed = tidy(heap(...links.flatMap(Object.values)), links, []);
  const { width, height } = enclosing(placed);
  expect([placed.length, overlapping(placed)]).toEqual([120, []]);
  expect(width / height).toBeGreaterThan(1);
  expect(width / height).toBeLessThan(2.5);
  expect(tidy(placed, links, [])).toEqual(placed);
});

test("links to nodes outside the selection are no part of it", () => {
  expect(tidy(heap("chat"), [link("repo", "chat")], [link("chat", "branch")])).toEqual(heap("chat"));
});
