import { Globe, Trash2 } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { Repo } from "../api/generated";
import { IconButton } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Confirm } from "../controls/Dialog";
import { toast } from "../controls/toasts";
import { AliasInput } from "../repo/AliasInput";
import { AutoPull } from "../repo/AutoPull";
import { CourseOffer } from "../repo/CourseOffer";
import { IndexProgress } from "../repo/IndexProgress";
import { PullButtons } from "../repo/PullButtons";
import { RepoSource } from "../repo/RepoSource";
import { RepoStatus } from "../repo/RepoStatus";
import { AlwaysResend } from "../repo/Sending";
import { StateBadge } from "../repo/StateBadge";
import { useRepoFields } from "../repo/useRepoFields";

async function remove({ id }: Repo) {
  const kept = await call("remove_repo", { repo: id });
  if (!kept) return;
  const detail = `${kept.why.message} You can delete it or add it again under Storage.`;
  toast({ tone: "warning", title: `Kept the clone of ${kept.alias}, which may be the last copy`, detail });
}

export function GlobalRepo({ repo }: { repo: Repo }) {
  const { alias, url } = useRepoFields(repo);
  const [confirming, setConfirming] = useState(false);

  return (
    <div className="settings-card global-repo" role="group" aria-label={`Repository ${repo.alias}`}>
      <header>
        <Globe className="soft" />
        <AliasInput alias={alias} />
        <StateBadge state={repo.state} />
        <IconButton small icon={Trash2} label={`Remove ${repo.alias}`} onClick={() => setConfirming(true)} />
      </header>
      <FieldError id={alias.errorId} error={alias.error} />
      <RepoSource repo={repo} url={url} />
      <RepoStatus repo={repo} />
      <PullButtons repo={repo} url={url} />
      <footer>
        <AlwaysResend repo={repo} />
        <AutoPull repo={repo} />
      </footer>
      <CourseOffer repo={repo} />
      {repo.indexing && <IndexProgress indexing={repo.indexing} />}
      {confirming && (
        <Confirm
          title={`Remove ${repo.alias}?`}
          confirm="Remove"
          cancel="Keep it"
          onConfirm={() => remove(repo)}
          onClose={() => setConfirming(false)}
        >
          {`${repo.local ? "Its filter is deleted; the folder is not touched." : "Its filter is deleted, and so is Lectern’s copy unless that may be the last one."} Past turns keep what they sent.`}
        </Confirm>
      )}
    </div>
  );
}
