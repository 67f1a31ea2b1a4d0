import { Decoration } from "@codemirror/view";
import type { MentionMark } from "../api/generated";
import { filesAndTokens } from "../format/quantities";

/** Chips are marks on the text, not widgets in its place, so a mention can still be edited letter by letter. */
export function mentionMarks(mentions: MentionMark[]) {
  return mentions.map(({ from, to, problem, files, tokens }) =>
    Decoration.mark({
      class: problem ? "mention mention-broken" : "mention",
      attributes: { title: problem?.message ?? filesAndTokens(files, tokens), spellcheck: "false" },
    }).range(from, to),
  );
}
