import { useEffect, useSyncExternalStore, type ComponentType } from "react";

type Deferred<Props> = ComponentType<Props> & { preload: () => Promise<void> };

/**
 * A component whose code is loaded when it is first drawn or preloaded. React's `lazy` would suspend even after a
 * preload, and then hold the component back for 300 ms.
 */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Fallback: ComponentType<Props> = () => null,
): Deferred<Props> {
  let outcome: PromiseSettledResult<ComponentType<Props>> | undefined;
  let loading: Promise<void> | undefined;
  const waiting = new Set<() => void>();

  const preload = () =>
    (loading ??= Promise.allSettled([load()]).then(([settled]) => {
      outcome = settled;
      for (const redraw of waiting) redraw();
    }));
  const subscribe = (redraw: () => void) => {
    waiting.add(redraw);
    return () => waiting.delete(redraw);
  };
  const read = () => outcome;

  function Part(props: Props) {
    const loaded = useSyncExternalStore(subscribe, read, read);
    useEffect(() => void preload(), []);
    if (loaded?.status === "rejected") throw loaded.reason;
    return loaded ? <loaded.value {...props} /> : <Fallback {...props} />;
  }
  return Object.assign(Part, { preload });
}
