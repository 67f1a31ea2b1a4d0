import { Clock } from "lucide-react";
import type { AppError, Repo, Totals } from "../api/generated";
import { Ago } from "../controls/Ago";
import { Callout } from "../controls/Callout";
import { exact, files, tokens } from "../format/quantities";
import { CommitId } from "./CommitId";
import { PullProgress } from "./PullProgress";
import { failureTitle } from "./wording";

/** The details of a repository's state, below its badge. */
export function RepoStatus({ repo }: { repo: Repo }) {
  switch (repo.state) {
    case "unpulled":
      return (
        <p className="caption">
          {repo.url ? "Pull it to use its files in a chat." : "Paste a URL or choose a folder, then pull."}
        </p>
      );
    case "pulling":
      return <PullProgress progress={repo.progress} />;
    case "pulled":
      return (
        <>
          <Snapshot repo={repo} />
          {repo.stale && (
            <Callout tone="warning" icon={Clock} title="Stale">
              Auto Pull could not check for new commits. {repo.stale.message}
            </Callout>
          )}
        </>
      );
    case "error":
      return (
        <>
          {repo.error && <Failure error={repo.error} />}
          {repo.pulled_at && (
            <div>
              <p className="caption">The last good pull is still in use:</p>
              <Snapshot repo={repo} />
            </div>
          )}
        </>
      );
  }
}

/** A host key's fingerprint is set apart, to be compared letter by letter. */
function Failure({ error: { code, message, hint, fingerprint } }: { error: AppError }) {
  const [before, after = ""] = fingerprint ? message.split(fingerprint) : [message];
  return (
    <Callout tone="danger" title={failureTitle(code)}>
      <p>
        {before}
        {fingerprint && <code className="fingerprint">{fingerprint}</code>}
        {after}
      </p>
      {hint && <p className="soft">{hint}</p>}
    </Callout>
  );
}

function Snapshot({ repo: { pulled_at, commit, local, totals } }: { repo: Repo }) {
  return (
    <p className="snapshot">
      <span>{totals ? describeTotals(totals) : "counting…"}</span>
      <span className="soft">
        {pulled_at && <Ago time={pulled_at} />}
        {commit && (
          <>
            {" · "}
            <CommitId id={commit} />
          </>
        )}
        {local && " · read afresh at each send"}
      </span>
    </p>
  );
}

function describeTotals(totals: Totals): string {
  const share = totals.files === totals.all_files ? "" : `${exact(totals.files)} of `;
  return `${share}${files(totals.all_files)} · ${tokens(totals.tokens)}`;
}
