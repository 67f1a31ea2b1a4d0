import type { ModelListing } from "../api/generated";
import { isFree } from "./wording";

/** The models whose names hold every typed word. "free" also finds those that cost nothing. */
export function matching(models: ModelListing[], typed: string): ModelListing[] {
  const words = typed.toLowerCase().split(/\s+/);
  return models.filter(({ name, label, prices }) => {
    const text = `${name} ${label}${prices && isFree(prices) ? " free" : ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
