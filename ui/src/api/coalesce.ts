/**
 * Runs `work` on the newest value that it is given, one run at a time. Unlike `latestOnly` it lets every run finish
 * and count, so a value that changes faster than the work is done still gets results.
 */
export function coalesce<Value>(work: (value: Value) => Promise<void>): (value: Value) => void {
  let waiting: { value: Value } | undefined;
  let running = false;

  async function drain() {
    running = true;
    while (waiting) {
      const { value } = waiting;
      waiting = undefined;
      await Promise.allSettled([work(value)]);
    }
    running = false;
  }

  return (value) => {
    waiting = { value };
    if (!running) void drain();
  };
}
