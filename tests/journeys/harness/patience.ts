import { setTimeout as pause } from "node:timers/promises";

/** Long enough for a debug build on a loaded machine. Only a failing journey ever waits it out. */
export const PATIENCE_MS = Number(process.env.JOURNEY_PATIENCE_MS ?? 60_000);

const RETRY_MS = 50;

/** Repeats `attempt` until it stops throwing. When patience runs out, the error names `goal` and the last obstacle. */
export async function eventually<T>(goal: string, attempt: () => T | Promise<T>): Promise<T> {
  // Made before the first await, while the stack still holds the journey's line.
  const failure = new Error();
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (obstacle) {
      if (Date.now() > deadline) {
        const reason = obstacle instanceof Error ? obstacle.message || obstacle.name : String(obstacle);
        failure.message = `Could not ${goal} within ${PATIENCE_MS / 1000} s: ${reason}`;
        throw failure;
      }
    }
    await pause(RETRY_MS);
  }
}
