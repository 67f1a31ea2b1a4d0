import { Clock, FileX, History, Scissors } from "lucide-react";
import type { ReactNode } from "react";
import type { Notice } from "../api/generated";
import { Callout } from "../controls/Callout";

const icons = { cut: Scissors, history: History, stale: Clock, skipped: FileX };

/** `remedy` goes on the first notice that a larger budget would do away with. */
export function Notices({ notices, remedy }: { notices: Notice[]; remedy?: ReactNode }) {
  const overBudget = notices.find(({ kind }) => kind === "cut" || kind === "history");
  return notices.map((notice, index) => (
    <Callout
      key={index}
      tone={notice.kind === "skipped" ? "neutral" : "warning"}
      icon={icons[notice.kind]}
      actions={notice === overBudget && remedy}
    >
      {notice.text}
    </Callout>
  ));
}
