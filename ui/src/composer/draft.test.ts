import { expect, test } from "vitest";
import { afterSending, EMPTY_DRAFT, withReplacement, withRuling, withText } from "./draft";

const draft = (text: string) => withText(EMPTY_DRAFT, text);

test("a ruling lasts while its mention is in the text, and no longer", () => {
  const ruled = withRuling(draft("See @git:labs:a.lock"), "include_once", "@git:labs:a.lock");
  expect(withText(ruled, "See @git:labs:a.lock now").include_once).toEqual(["@git:labs:a.lock"]);
  expect(withText(withText(ruled, "See"), "See @git:labs:a.lock").include_once).toEqual([]);
});

test("a mention has one ruling at a time", () => {
  const ruled = withRuling(withRuling(draft("@git:a"), "include_once", "@git:a"), "as_text", "@git:a");
  expect(ruled).toEqual({ text: "@git:a", include_once: [], as_text: ["@git:a"] });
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
