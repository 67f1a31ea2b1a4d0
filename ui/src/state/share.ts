function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/**
 * Structural sharing: returns the JSON value `next`, reusing each part of `previous` that is equal. The core sends
 * whole objects, and this lets a component skip a render by comparing references.
 */
export function share<Value>(previous: unknown, next: Value): Value {
  if (previous === next || !isContainer(previous) || !isContainer(next)) return next;
  if (Array.isArray(previous) !== Array.isArray(next)) return next;

  const entries = Object.entries(next).map(([key, value]) => [key, share(previous[key], value)] as const);
  const unchanged =
    entries.length === Object.keys(previous).length &&
    entries.every(([key, value]) => key in previous && previous[key] === value);
  if (unchanged) return previous as Value;
  return (Array.isArray(next) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as Value;
}
