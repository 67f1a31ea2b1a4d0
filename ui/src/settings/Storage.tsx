import { Database, History, Layers, TextSearch, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { Cleaned, Storage as DiskUse } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { useReply } from "../api/useReply";
import { Ago } from "../controls/Ago";
import { Button } from "../controls/Button";
import { ErrorCallout, FieldError } from "../controls/Callout";
import { Loading } from "../controls/Placeholder";
import { toast } from "../controls/toasts";
import { bytes } from "../format/quantities";
import { useWorkspace } from "../state/workspace";
import { CloneRow } from "./CloneRow";
import { LimitsForm } from "./LimitsForm";
import { RemoveModels } from "./RemoveModels";
import { Row } from "./Row";
import { Section } from "./Section";

export function Storage() {
  const changes = useWorkspace((state) => state.revision);
  const [cleanings, setCleanings] = useState(0);
  const measureAgain = () => setCleanings((count) => count + 1);
  const [cleaned, setCleaned] = useState<Cleaned>();
  const { last, error } = useReply("storage", {}, { revision: changes + cleanings });
  const freeing = useAttempt();
  const newest = last?.reply.backups
    .map((backup) => backup.made_at)
    .sort()
    .at(-1);

  async function cleanUp() {
    const done = await call("clean_up", {}).finally(measureAgain);
    setCleaned(done);
    const { freed_bytes, kept } = done;
    const title = freed_bytes > 0 ? `Freed ${bytes(freed_bytes)}` : "There was nothing to clean up";
    const names = kept.map((clone) => clone.alias).join(", ");
    toast({ tone: "success", title, detail: names ? `Kept what may be the last copy of: ${names}` : undefined });
  }

  return (
    <Section
      title="Storage"
      about="A clone is deleted only if it can be pulled again. Freeing one keeps its settings, and what past turns sent."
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
                kept={cleaned?.kept.find((kept) => kept.repo === clone.repo)?.why}
                onChanged={measureAgain}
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
            {newest && (
              <Row
                icon={History}
                name="Backups"
                detail={
                  <>
                    One for each of the last days of use. The newest was made <Ago time={newest} />
                  </>
                }
              >
                <span className="disk-size">{bytes(backupBytes(last.reply))}</span>
              </Row>
            )}
            {last.reply.damaged && (
              <Row
                icon={TriangleAlert}
                name="Damaged database"
                detail={`Kept in ${last.reply.damaged} until you delete that folder`}
              />
            )}
          </ul>
          <div className="settings-buttons">
            <Button busy={freeing.busy} onClick={() => void freeing.attempt(cleanUp)}>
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

function backupBytes({ backups }: DiskUse): number {
  return backups.reduce((sum, backup) => sum + backup.bytes, 0);
}

function total(use: DiskUse): number {
  const { clones, cache_bytes, models_bytes, database_bytes } = use;
  return clones.reduce(
    (sum, clone) => sum + clone.bytes,
    cache_bytes + models_bytes + database_bytes + backupBytes(use),
  );
}
