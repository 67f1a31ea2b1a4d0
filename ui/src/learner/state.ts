import { create } from "zustand";
import type { KnowledgeFilter } from "../api/generated";
import { showView } from "../state/navigation";
import { useWorkspace } from "../state/workspace";

export type Page = "graph" | "list" | "review";

interface KnowledgeViewState {
  page: Page;
  filter: KnowledgeFilter;
  /** The concept whose evidence is open. */
  concept: string | null;
}

export const NO_FILTER: KnowledgeFilter = { course: null, state: null, search: "" };

export const useKnowledgeView = create<KnowledgeViewState>(() => ({ page: "graph", filter: NO_FILTER, concept: null }));

/** A `revision` that changes with the ledger and with the date. */
export function useLedgerVersion(): string {
  return useWorkspace((state) => state.learning.version);
}

export function setFilter(change: Partial<KnowledgeFilter>) {
  useKnowledgeView.setState(({ filter }) => ({ filter: { ...filter, ...change } }));
}

export function selectConcept(concept: string | null) {
  useKnowledgeView.setState({ concept });
}

/** Opens a concept, from any view. */
export function showConcept(concept: string) {
  useKnowledgeView.setState(({ page }) => ({ concept, filter: NO_FILTER, page: page === "review" ? "graph" : page }));
  showView("knowledge");
}

export function showReview(course: string | null) {
  useKnowledgeView.setState({ page: "review", concept: null, filter: { ...NO_FILTER, course } });
  showView("knowledge");
}
