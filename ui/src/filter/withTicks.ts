import type { TreeRow } from "../api/generated";
import type { Tick } from "./useRules";

/**
 * Applies to `rows` the ticks made since they were computed. In a large repository the core's next preview takes a
 * moment.
 */
export function withTicks(rows: TreeRow[], answeredRules: string, ticks: Tick[]): TreeRow[] {
  const unanswered = ticks.slice(ticks.findLastIndex((tick) => tick.rules === answeredRules) + 1);
  if (unanswered.length === 0) return rows;
  return rows.map((row) => {
    const tick = unanswered.findLast(({ path }) => path === row.path);
    return tick ? { ...row, state: tick.include ? "in" : "out" } : row;
  });
}
