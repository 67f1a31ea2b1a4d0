import { expect, test } from "vitest";
import { matchesKeys } from "./keys";

const press = (key: string, code: string, ...held: string[]) => ({
  key,
  code,
  ctrlKey: held.includes("ctrl"),
  metaKey: held.includes("meta"),
  altKey: held.includes("alt"),
  shiftKey: held.includes("shift"),
});

test.each([
  ["Undo", "Mod+Z", press("z", "KeyZ", "ctrl"), true],
  ["Redo is not Undo", "Mod+Z", press("Z", "KeyZ", "ctrl", "shift"), false],
  ["Caps Lock", "Mod+Z", press("Z", "KeyZ", "ctrl"), true],
  ["a German Z", "Mod+Z", press("z", "KeyY", "ctrl"), true],
  ["a German Y", "Mod+Z", press("y", "KeyZ", "ctrl"), false],
  ["a Russian layout", "Mod+Z", press("я", "KeyZ", "ctrl"), true],
  ["a Nordic slash", "Mod+/", press("/", "Digit7", "ctrl", "shift"), true],
  ["a French digit", "Mod+1", press("&", "Digit1", "ctrl"), true],
  ["the plus key", "Mod++", press("+", "NumpadAdd", "ctrl"), true],
  ["AltGr on Windows", "Alt+N", press("ń", "KeyN", "ctrl", "alt"), false],
  ["a named key", "Delete", press("Delete", "Delete"), true],
])("%s", (_, keys, pressed, matches) => {
  expect(matchesKeys(keys, pressed, false)).toBe(matches);
});

test("a Mac takes Command for Mod, and Option with the letter that it types", () => {
  expect(matchesKeys("Mod+P", press("p", "KeyP", "meta"), true)).toBe(true);
  expect(matchesKeys("Mod+P", press("p", "KeyP", "ctrl"), true)).toBe(false);
  expect(matchesKeys("Alt+R", press("®", "KeyR", "alt"), true)).toBe(true);
});
