import type { FeedChoice, FeedPreview } from "../../api/generated";

/** A course that a calendar holds or, with no `part`, the whole calendar. */
export interface Option extends FeedChoice {
  counts: { deadlines: number; exams: number };
  chosen: boolean;
}

/**
 * What a calendar offers, with the whole of it last. For a course that exists, only the part that the core suggests is
 * chosen; for new courses, every part that has a date.
 */
export function optionsOf({ parts, whole, suggested }: FeedPreview, code: string | undefined): Option[] {
  const options = parts.map((part) => ({
    part: part.name,
    code: code ?? part.code,
    counts: part,
    chosen: part.name === suggested || (code === undefined && part.deadlines + part.exams > 0),
  }));
  return [...options, { part: null, code: code ?? "", counts: whole, chosen: parts.length === 0 }];
}

/** The whole calendar and a part of it exclude each other, since the part's entries would come twice. */
export function choose(options: Option[], part: string | null, chosen: boolean): Option[] {
  return options.map((option) => {
    if (option.part === part) return { ...option, chosen };
    return chosen && (part === null || option.part === null) ? { ...option, chosen: false } : option;
  });
}
