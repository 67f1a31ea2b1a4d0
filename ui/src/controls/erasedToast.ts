import type { Erased } from "../api/generated";
import { toast } from "./toasts";

/** Warns after an erasure if a damaged database was set aside, since nothing can be erased from that file. */
export function warnIfCopyRemains({ may_remain_in }: Erased) {
  if (may_remain_in === null) return;
  const detail = `The damaged database in ${may_remain_in} may still hold it. Delete that folder to be sure.`;
  toast({ tone: "warning", title: "A copy may remain", detail });
}
