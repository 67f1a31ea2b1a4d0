import { FileCheck } from "lucide-react";
import { useMemo } from "react";
import type { SentFile } from "../api/generated";
import { useReply } from "../api/useReply";
import { Callout, ErrorCallout } from "../controls/Callout";
import { Loading, Placeholder } from "../controls/Placeholder";
import { pathOf } from "../format/paths";
import { Listing } from "../listing/Listing";

export function DiffView({ file, revision }: { file: SentFile; revision: string }) {
  const { last, error } = useReply("file_diff", { file }, { revision });
  const diff = last?.reply;
  // Keyed by content, so that reloading the same rows keeps the scroll position.
  const version = useMemo(() => JSON.stringify(diff?.rows), [diff]);

  return (
    <section className="diff" aria-label="Diff">
      <header>
        <strong className="truncate">{pathOf(file)}</strong>
        <span data-side="sent">− as sent</span>
        <span data-side="now">+ now</span>
      </header>
      {error ? (
        <div className="listing-note">
          <ErrorCallout title="Could not compare this file" error={error} />
        </div>
      ) : !diff ? (
        <Loading>Comparing the file…</Loading>
      ) : diff.rows.length === 0 ? (
        <Placeholder icon={FileCheck} title="No line that was sent has changed">
          {diff.note}
        </Placeholder>
      ) : (
        <>
          {diff.note !== null && (
            <div className="listing-note">
              <Callout tone="neutral">{diff.note}</Callout>
            </div>
          )}
          <Listing key={version} label="Changed lines" rows={diff.rows} diff />
        </>
      )}
    </section>
  );
}
