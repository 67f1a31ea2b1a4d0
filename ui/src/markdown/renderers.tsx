import { deferred } from "../controls/deferred";

// Each brings a large library, which is loaded only when a text needs it.

export const Highlighted = deferred(
  async () => (await import("./Highlighted")).Highlighted,
  ({ code }) => code,
);

export const Formula = deferred(
  async () => (await import("./Formula")).Formula,
  ({ tex }) => <code>{tex}</code>,
);
