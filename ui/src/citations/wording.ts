import type { ChangedFile, SentFile } from "../api/generated";

export function pathOf({ alias, path }: SentFile): string {
  return `${alias}/${path}`;
}

export function fate({ cited, removed }: ChangedFile): string {
  return `${cited ? "cited, " : ""}${removed ? "removed" : "changed"}`;
}
