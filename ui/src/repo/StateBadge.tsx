import { CircleAlert, CircleCheck, CircleDashed, LoaderCircle } from "lucide-react";
import type { RepoState } from "../api/generated";
import "./repo.css";

const states = {
  unpulled: { word: "Unpulled", icon: <CircleDashed /> },
  pulling: { word: "Pulling", icon: <LoaderCircle className="spin" /> },
  pulled: { word: "Pulled", icon: <CircleCheck /> },
  error: { word: "Error", icon: <CircleAlert /> },
} satisfies Record<RepoState, unknown>;

export function StateBadge({ state }: { state: RepoState }) {
  return (
    <span className="state-badge" data-state={state} role="status">
      {states[state].icon}
      {states[state].word}
    </span>
  );
}
