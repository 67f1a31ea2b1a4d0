interface Asker<Question> {
  ask: (question: Question) => void;
  /** Forgets the waiting question and the reply to the one in flight. */
  cancel: () => void;
}

/**
 * Asks questions of which only the newest matters. One is in flight at a time, so fast typing cannot queue up work in
 * the core, and a reply that a newer question has overtaken is dropped.
 */
export function latestOnly<Question, Answer>(
  request: (question: Question) => Promise<Answer>,
  deliver: (question: Question, outcome: PromiseSettledResult<Answer>) => void,
  debounceMs: number,
): Asker<Question> {
  let newest: { question: Question; due: boolean } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let inFlight = false;

  async function drain() {
    if (inFlight) return;
    inFlight = true;
    while (newest?.due) {
      const asked = newest;
      const [outcome] = await Promise.allSettled([request(asked.question)]);
      if (asked !== newest) continue;
      newest = undefined;
      deliver(asked.question, outcome);
    }
    inFlight = false;
  }

  function cancel() {
    clearTimeout(timer);
    newest = undefined;
  }

  function ask(question: Question) {
    cancel();
    const asked = { question, due: false };
    newest = asked;
    timer = setTimeout(() => {
      asked.due = true;
      void drain();
    }, debounceMs);
  }

  return { ask, cancel };
}
