import { useState } from "react";
import { asAppError } from "./core";
import type { AppError } from "./generated";

/** For work whose failure is shown in place, beside the control that started it. */
export function useAttempt() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<AppError | null>(null);

  /** Resolves to whether the work succeeded. */
  async function attempt(work: () => Promise<unknown>): Promise<boolean> {
    setBusy(true);
    setError(null);
    try {
      await work();
      return true;
    } catch (thrown) {
      setError(asAppError(thrown));
      return false;
    } finally {
      setBusy(false);
    }
  }

  return { attempt, busy, error, clearError: () => setError(null) };
}
