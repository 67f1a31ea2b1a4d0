import { FileCheck, FileDiff, FileX } from "lucide-react";
import { useState } from "react";
import type { SentFile, TurnId } from "../api/generated";
import { useReply } from "../api/useReply";
import { ErrorCallout } from "../controls/Callout";
import { Dialog } from "../controls/Dialog";
import { Loading, Placeholder } from "../controls/Placeholder";
import { VirtualList } from "../controls/VirtualList";
import { pathOf } from "../format/paths";
import { DiffView } from "./DiffView";
import { useFilesRevision } from "./useChanges";
import { changeLabel } from "./wording";

const ROW_HEIGHT = 48;

interface Props {
  turn: TurnId;
  first: SentFile | undefined;
  onClose: () => void;
}

export function ChangesDialog({ turn, first, onClose }: Props) {
  const revision = useFilesRevision();
  const { last, error } = useReply("turn_changes", { turn }, { revision });
  const [chosen, setChosen] = useState(first);
  const files = last?.reply ?? [];
  const active = Math.max(
    files.findIndex(({ file }) => file.repo === chosen?.repo && file.path === chosen.path),
    0,
  );
  const shown = files[active]?.file;

  return (
    <Dialog title="Changed since this answer" description="What was sent, against the files now." onClose={onClose}>
      {error ? (
        <ErrorCallout title="Could not compare the files" error={error} />
      ) : !last ? (
        <Loading>Comparing the files…</Loading>
      ) : !shown ? (
        <Placeholder icon={FileCheck} title="The files are as they were sent" />
      ) : (
        <div className="changes">
          <VirtualList
            role="listbox"
            label="Changed files"
            rows={files}
            rowHeight={ROW_HEIGHT}
            active={active}
            onActivate={({ file }) => setChosen(file)}
          >
            {(each, attributes) => (
              <div key={attributes.id} {...attributes} className="changed-file" title={pathOf(each.file)}>
                {each.removed ? <FileX /> : <FileDiff />}
                <strong className="truncate">{each.name}</strong>
                <span className="change-fate">{changeLabel(each)}</span>
                <span className="caption truncate">{pathOf(each.file)}</span>
              </div>
            )}
          </VirtualList>
          <DiffView key={shown.repo + shown.path} file={shown} revision={revision} />
        </div>
      )}
    </Dialog>
  );
}
