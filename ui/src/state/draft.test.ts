import { expect, test } from "vitest";
import { afterSending, EMPTY_DRAFT, withEdit, withOverride, withReplacement, withText } from "./draft";

const draft = (text: string) => withText(EMPTY_DRAFT, text);

test("an override lasts while its mention is in the text, and no longer", () => {
  const overridden = withOverride(draft("See @git:labs:a.lock"), "include_once", "@git:labs:a.lock");
  expect(withText(overridden, "See @git:labs:a.lock now").include_once).toEqual(["@git:labs:a.lock"]);
  expect(withText(withText(overridden, "See"), "See @git:labs:a.lock").include_once).toEqual([]);
});

test("a mention has one override at a time", () => {
  const overridden = withOverride(withOverride(draft("@git:a"), "include_once", "@git:a"), "as_text", "@git:a");
  expect(overridden).toEqual({ text: "@git:a", include_once: [], as_text: ["@git:a"] });
});

test("a fix replaces its mention only where that still stands", () => {
  const mention = { from: 4, to: 12, text: "@git:lab" };
  expect(withReplacement(draft("See @git:lab!"), mention, "@git:labs").text).toBe("See @git:labs!");
  expect(withReplacement(draft("Do see @git:lab!"), mention, "@git:labs").text).toBe("Do see @git:lab!");
});

test("sending clears what was sent and keeps what was typed meanwhile", () => {
  expect(afterSending(draft("Why?"), draft("Why?"))).toEqual(EMPTY_DRAFT);
  expect(afterSending(draft("Why? And how"), draft("Why?")).text).toBe("And how");
  expect(afterSending(draft("Something else"), draft("Why?")).text).toBe("Something else");
});

test("beginning an edit loses neither a draft nor another edit", () => {
  const messageOf = (turn: string) => `Message ${turn}`;
  const edit = (turn: string, text = messageOf(turn)) => ({ ...EMPTY_DRAFT, text, replaces: turn });
  const [draft, changed] = [{ ...EMPTY_DRAFT, text: "Next" }, edit("1", "Better")];
  expect(withEdit([draft, changed], "1", messageOf)).toEqual([draft, changed]);
  expect(withEdit([draft, changed], "2", messageOf)).toEqual([draft, changed, edit("2")]);
  expect(withEdit([draft, changed, edit("2")], "1", messageOf)).toEqual([draft, changed]);
});
