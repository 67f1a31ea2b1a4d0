import { deferred } from "../controls/deferred";

export const Markdown = deferred(async () => (await import("./Markdown")).Markdown);

export const Highlighted = deferred(
  async () => (await import("./Highlighted")).Highlighted,
  ({ code }) => code,
);

export const Formula = deferred(
  async () => (await import("./Formula")).Formula,
  ({ tex }) => <code>{tex}</code>,
);
