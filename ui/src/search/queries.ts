import { create } from "zustand";
import type { NodeId } from "../api/generated";

/** Each chat's last search, so that a second hit is one shortcut away. */
const useQueries = create<Record<NodeId, string>>(() => ({}));

export function useQuery(chat: NodeId): string {
  return useQueries((queries) => queries[chat] ?? "");
}

export function setQuery(chat: NodeId, query: string) {
  useQueries.setState({ [chat]: query });
}
