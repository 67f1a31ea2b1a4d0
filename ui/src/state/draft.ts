import type { Draft, MentionMark, TurnId } from "../api/generated";

export const EMPTY_DRAFT: Draft = { text: "", include_once: [], as_text: [] };

type Ruling = "include_once" | "as_text";

/** A ruling ends when its mention leaves the text, so that typing it again later asks again. */
export function withText(draft: Draft, text: string): Draft {
  if (text === draft.text) return draft;
  const stillThere = (mention: string) => text.includes(mention);
  return {
    ...draft,
    text,
    include_once: draft.include_once.filter(stillThere),
    as_text: draft.as_text.filter(stillThere),
  };
}

export function withRuling(draft: Draft, ruling: Ruling, mention: string): Draft {
  return {
    ...withoutRuling(draft, mention),
    [ruling]: [...draft[ruling].filter((other) => other !== mention), mention],
  };
}

export function withoutRuling(draft: Draft, mention: string): Draft {
  const isOther = (other: string) => other !== mention;
  return { ...draft, include_once: draft.include_once.filter(isOther), as_text: draft.as_text.filter(isOther) };
}

/** Does nothing if the text has moved on since the mention was marked. */
export function withReplacement(
  draft: Draft,
  mention: Pick<MentionMark, "from" | "to" | "text">,
  replacement: string,
): Draft {
  const { text } = draft;
  if (text.slice(mention.from, mention.to) !== mention.text) return draft;
  return withText(draft, text.slice(0, mention.from) + replacement + text.slice(mention.to));
}

/** A composer's drafts, with the edit of `turn` last. Nothing that was typed is lost: an edit that was begun goes on. */
export function withEdit(drafts: Draft[], turn: TurnId, messageOf: (turn: TurnId) => string | undefined): Draft[] {
  const begun = drafts.find(({ replaces }) => replaces === turn);
  const aside = drafts.filter(({ replaces, text }) => !replaces || (replaces !== turn && text !== messageOf(replaces)));
  return [...aside, begun ?? { ...EMPTY_DRAFT, text: messageOf(turn) ?? "", replaces: turn }];
}

/** What is left once `sent` has gone: only what the student typed while it was on its way. */
export function afterSending(draft: Draft, sent: Draft): Draft {
  if (!draft.text.startsWith(sent.text)) return draft;
  return { ...EMPTY_DRAFT, text: draft.text.slice(sent.text.length).trimStart() };
}

/** Whether a mention has been removed or ruled on between two drafts. */
export function changedFor(mention: string, before: Draft, after: Draft): boolean {
  const differs = (ruling: Ruling) => before[ruling].includes(mention) !== after[ruling].includes(mention);
  return !after.text.includes(mention) || differs("include_once") || differs("as_text");
}
