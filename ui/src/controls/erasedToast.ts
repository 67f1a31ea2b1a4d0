import type { Erased } from "../api/generated";
import { toast } from "./toasts";

/** Nothing can be erased from a damaged database that was set aside. */
export function warnOfRemains({ may_remain_in }: Erased) {
  if (may_remain_in === null) return;
  const detail = `The damaged database in ${may_remain_in} may still hold it. Delete that folder to be sure.`;
  toast({ tone: "warning", title: "A copy may remain", detail });
}
