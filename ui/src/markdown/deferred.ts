import { deferred } from "../controls/deferred";

export const Markdown = deferred(async () => (await import("./Markdown")).Markdown);
