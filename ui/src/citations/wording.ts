import type { ChangedFile } from "../api/generated";

export function changeLabel({ cited, removed }: ChangedFile): string {
  return `${cited ? "cited, " : ""}${removed ? "removed" : "changed"}`;
}
