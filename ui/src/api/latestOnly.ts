interface Requests<Request> {
  ask: (request: Request) => void;
  /** Drops the waiting request, and the reply to the one in flight. */
  cancel: () => void;
}

/**
 * For requests of which only the newest matters. One is in flight at a time, so fast typing cannot queue up work in the
 * core, and a reply is dropped if a newer request has been made.
 */
export function latestOnly<Request, Reply>(
  send: (request: Request) => Promise<Reply>,
  deliver: (request: Request, outcome: PromiseSettledResult<Reply>) => void,
  debounceMs: number,
): Requests<Request> {
  let newest: { request: Request; due: boolean } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let inFlight = false;

  async function drain() {
    if (inFlight) return;
    inFlight = true;
    while (newest?.due) {
      const asked = newest;
      const [outcome] = await Promise.allSettled([send(asked.request)]);
      if (asked !== newest) continue;
      newest = undefined;
      deliver(asked.request, outcome);
    }
    inFlight = false;
  }

  function cancel() {
    clearTimeout(timer);
    newest = undefined;
  }

  function ask(request: Request) {
    cancel();
    const asked = { request, due: false };
    newest = asked;
    timer = setTimeout(() => {
      asked.due = true;
      void drain();
    }, debounceMs);
  }

  return { ask, cancel };
}
