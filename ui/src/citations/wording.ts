import type { ChangedFile } from "../api/generated";

export function fate({ cited, removed }: ChangedFile): string {
  return `${cited ? "cited, " : ""}${removed ? "removed" : "changed"}`;
}
