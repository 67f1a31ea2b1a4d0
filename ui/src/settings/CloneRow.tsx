import { FolderGit2, Globe } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { AppError, CloneSize, KeptClone } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Ago } from "../controls/Ago";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Confirm } from "../controls/Dialog";
import { toast } from "../controls/toasts";
import { bytes } from "../format/quantities";
import { Row } from "./Row";

interface Props {
  clone: CloneSize;
  /** Why the last cleanup kept it, if it did. */
  kept?: AppError;
  onChanged: () => void;
}

export function CloneRow({ clone, kept, onChanged }: Props) {
  const { repo, alias, url, used_at, deleted } = clone;
  const { attempt, busy, error } = useAttempt();
  const [lastCopy, setLastCopy] = useState<KeptClone | null>(null);
  const free = (force: boolean) =>
    void attempt(() => call("free_clone", { repo, force }).then(setLastCopy).finally(onChanged));

  async function addAgain() {
    const added = await call("relist_clone", { repo }).finally(onChanged);
    toast({ tone: "success", title: `${added} is among your global repositories` });
  }

  const use =
    deleted || used_at === null ? (
      "no longer listed"
    ) : (
      <>
        used <Ago time={used_at} />
      </>
    );
  return (
    <Row
      icon={clone.global ? Globe : FolderGit2}
      name={alias}
      detail={
        <>
          {url || `repos/${repo}`} · {use}
        </>
      }
      below={
        <>
          {kept && <p className="caption">Kept, as it may be the last copy. {kept.message}</p>}
          <FieldError error={error} />
        </>
      }
    >
      {deleted && url && (
        <Button small aria-label={`Add ${alias} again`} disabled={busy} onClick={() => void attempt(addAgain)}>
          Add again
        </Button>
      )}
      <Button small aria-label={`Free up the clone of ${alias}`} busy={busy} onClick={() => free(false)}>
        Free up
      </Button>
      <span className="disk-size">{bytes(clone.bytes)}</span>
      {lastCopy && (
        <Confirm
          title={`This may be the last copy of ${alias}`}
          confirm="Delete it anyway"
          cancel="Keep it"
          onConfirm={() => free(true)}
          onClose={() => setLastCopy(null)}
        >
          {`${lastCopy.why.message} If you delete this clone, you may never be able to pull it again.`}
        </Confirm>
      )}
    </Row>
  );
}
