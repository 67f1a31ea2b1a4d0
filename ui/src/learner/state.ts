import { create } from "zustand";
import type { KnowledgeFilter } from "../api/generated";
import { showView } from "../state/navigation";
import { useWorkspace } from "../state/workspace";

export type Page = "graph" | "list" | "review";

interface Shown {
  page: Page;
  filter: KnowledgeFilter;
  /** The concept whose evidence is open. */
  concept: string | null;
}

export const NO_FILTER: KnowledgeFilter = { course: null, state: null, search: "" };

export const useShown = create<Shown>(() => ({ page: "graph", filter: NO_FILTER, concept: null }));

/** Changes with the ledger, and with the day. */
export function useLedgerVersion(): string {
  return useWorkspace((state) => state.learning.version);
}

export function setFilter(change: Partial<KnowledgeFilter>) {
  useShown.setState(({ filter }) => ({ filter: { ...filter, ...change } }));
}

export function selectConcept(concept: string | null) {
  useShown.setState({ concept });
}

/** From any view. */
export function showConcept(concept: string) {
  useShown.setState(({ page }) => ({ concept, filter: NO_FILTER, page: page === "review" ? "graph" : page }));
  showView("knowledge");
}

export function showReview(course: string | null) {
  useShown.setState({ page: "review", concept: null, filter: { ...NO_FILTER, course } });
  showView("knowledge");
}
