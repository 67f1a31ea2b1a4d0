import { Database, FolderGit2, Globe, Layers, TextSearch } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { CloneSize, Storage as DiskUse } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { NO_ARGS, useReply } from "../api/useReply";
import { Button } from "../controls/Button";
import { ErrorCallout, FieldError } from "../controls/Callout";
import { Loading } from "../controls/Placeholder";
import { toast } from "../controls/toasts";
import { bytes } from "../format/quantities";
import { Ago } from "../controls/Ago";
import { useWorkspace } from "../state/workspace";
import { LimitsForm } from "./LimitsForm";
import { RemoveModels } from "./RemoveModels";
import { Row } from "./Row";
import { Section } from "./Section";

export function Storage() {
  const changes = useWorkspace((state) => state.revision);
  const [cleanings, setCleanings] = useState(0);
  const { last, error } = useReply("storage", NO_ARGS, { revision: changes + cleanings });
  const freeing = useAttempt();

  async function free(work: () => Promise<unknown>) {
    await freeing.attempt(work);
    setCleanings((count) => count + 1);
  }

  async function cleanUp() {
    const freed = await call("clean_up", {});
    toast({ tone: "success", title: freed > 0 ? `Freed ${bytes(freed)}` : "There was nothing to clean up" });
  }

  return (
    <Section
      title="Storage"
      about="A clone can always be pulled again. Freeing one keeps its settings, and what past turns sent."
    >
      {error && <ErrorCallout title="Could not measure the data folder" error={error} />}
      {!error && !last && <Loading>Measuring…</Loading>}
      {last && (
        <>
          <ul className="settings-list" aria-label="Disk use">
            {last.reply.clones.map((clone) => (
              <CloneRow
                key={clone.repo}
                clone={clone}
                onFree={() => void free(() => call("free_clone", { repo: clone.repo }))}
              />
            ))}
            {last.reply.models_bytes > 0 && (
              <Row icon={TextSearch} name="Search models" detail="Downloaded, whole or in part">
                <RemoveModels small aria-label="Free up the search models">
                  Free up
                </RemoveModels>
                <span className="disk-size">{bytes(last.reply.models_bytes)}</span>
              </Row>
            )}
            <Row icon={Layers} name="Cache" detail="Text, token counts and the search index, shared by all clones">
              <span className="disk-size">{bytes(last.reply.cache_bytes)}</span>
            </Row>
            <Row icon={Database} name="Database" detail="Your canvas, chats and settings">
              <span className="disk-size">{bytes(last.reply.database_bytes)}</span>
            </Row>
          </ul>
          <div className="settings-buttons">
            <Button busy={freeing.busy} onClick={() => void free(cleanUp)}>
              Clean up now
            </Button>
            <p className="caption">
              {bytes(total(last.reply))} in <code>{last.reply.folder}</code>
            </p>
          </div>
          <FieldError error={freeing.error} />
        </>
      )}
      <LimitsForm />
    </Section>
  );
}

function CloneRow({ clone, onFree }: { clone: CloneSize; onFree: () => void }) {
  const detail = (
    <>
      {clone.url} ·{" "}
      {clone.deleted ? (
        "deleted, and kept for a day"
      ) : (
        <>
          used <Ago time={clone.used_at} />
        </>
      )}
    </>
  );
  return (
    <Row icon={clone.global ? Globe : FolderGit2} name={clone.alias} detail={detail}>
      <Button small aria-label={`Free up the clone of ${clone.alias}`} onClick={onFree}>
        Free up
      </Button>
      <span className="disk-size">{bytes(clone.bytes)}</span>
    </Row>
  );
}

function total({ clones, cache_bytes, models_bytes, database_bytes }: DiskUse): number {
  return clones.reduce((sum, clone) => sum + clone.bytes, cache_bytes + models_bytes + database_bytes);
}
