import type { Draft, MentionMark, TurnId } from "../api/generated";

export const EMPTY_DRAFT: Draft = { text: "", include_once: [], as_text: [] };

type Override = "include_once" | "as_text";

/** Sets the text. An override is dropped when its mention leaves the text, so typing the mention again asks again. */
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

export function withOverride(draft: Draft, override: Override, mention: string): Draft {
  return {
    ...withoutOverride(draft, mention),
    [override]: [...draft[override].filter((other) => other !== mention), mention],
  };
}

export function withoutOverride(draft: Draft, mention: string): Draft {
  const isOther = (other: string) => other !== mention;
  return { ...draft, include_once: draft.include_once.filter(isOther), as_text: draft.as_text.filter(isOther) };
}

/** Replaces a mention. Does nothing if the text there has changed since the mention was marked. */
export function withReplacement(
  draft: Draft,
  mention: Pick<MentionMark, "from" | "to" | "text">,
  replacement: string,
): Draft {
  const { text } = draft;
  if (text.slice(mention.from, mention.to) !== mention.text) return draft;
  return withText(draft, text.slice(0, mention.from) + replacement + text.slice(mention.to));
}

/** Puts an edit of `turn` on top of a chat's drafts. Nothing typed is lost: an earlier edit of that turn is resumed. */
export function withEdit(drafts: Draft[], turn: TurnId, messageOf: (turn: TurnId) => string | undefined): Draft[] {
  const begun = drafts.find(({ replaces }) => replaces === turn);
  const aside = drafts.filter(({ replaces, text }) => !replaces || (replaces !== turn && text !== messageOf(replaces)));
  return [...aside, begun ?? { ...EMPTY_DRAFT, text: messageOf(turn) ?? "", replaces: turn }];
}

/** The draft after `sent` was sent: only what the student typed in the meantime. */
export function afterSending(draft: Draft, sent: Draft): Draft {
  if (!draft.text.startsWith(sent.text)) return draft;
  return { ...EMPTY_DRAFT, text: draft.text.slice(sent.text.length).trimStart() };
}

/** Whether a mention was removed, or its override changed, between two drafts. */
export function mentionChanged(mention: string, before: Draft, after: Draft): boolean {
  const differs = (override: Override) => before[override].includes(mention) !== after[override].includes(mention);
  return !after.text.includes(mention) || differs("include_once") || differs("as_text");
}
