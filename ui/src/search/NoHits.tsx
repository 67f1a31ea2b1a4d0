import { Paperclip, SearchX, TextSearch } from "lucide-react";
import type { AppError, NodeId } from "../api/generated";
import { ErrorCallout } from "../controls/Callout";
import { Loading, Placeholder } from "../controls/Placeholder";
import { aliases } from "../format/aliases";
import { mentionableRepos, useWorkspace } from "../state/workspace";

interface Props {
  chat: NodeId;
  query: string;
  searching: boolean;
  error: AppError | null | undefined;
}

/** Why the panel lists nothing. */
export function NoHits({ chat, query, searching, error }: Props) {
  const where = useWorkspace((state) => aliases(mentionableRepos(state, chat)));
  return (
    <div className="search-none">
      {error ? (
        <ErrorCallout title="Could not search" error={error} />
      ) : !where ? (
        <Placeholder icon={Paperclip} title="No repository to search">
          Attach one to this chat, or add a global one in Settings.
        </Placeholder>
      ) : !query ? (
        <Placeholder icon={TextSearch} title={`Search ${where}`}>
          Code, notes, slides and notebooks: every file that passes the filter.
        </Placeholder>
      ) : searching ? (
        <Loading>Searching…</Loading>
      ) : (
        <Placeholder icon={SearchX} title={`Nothing found in ${where}`}>
          Try other words. Files that a filter hides are not searched.
        </Placeholder>
      )}
    </div>
  );
}
