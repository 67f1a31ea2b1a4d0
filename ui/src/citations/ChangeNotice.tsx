import { FileDiff } from "lucide-react";
import { useState } from "react";
import type { ChangedFile, TurnChanges } from "../api/generated";
import { Button } from "../controls/Button";
import { Callout } from "../controls/Callout";
import { pathOf } from "../format/paths";
import { exact } from "../format/quantities";
import { ChangesDialog } from "./ChangesDialog";
import { changeLabel } from "./wording";

export function ChangeNotice({ changes: { turn, summary, files, count } }: { changes: TurnChanges }) {
  const [opened, setOpened] = useState<{ on?: ChangedFile }>();
  const actions = (
    <>
      {files.map((each) => (
        <Button
          key={each.file.repo + each.file.path}
          small
          title={`See what became of ${pathOf(each.file)}`}
          aria-haspopup="dialog"
          onClick={() => setOpened({ on: each })}
        >
          <span className="truncate">{each.name}</span> <span className="change-fate">{changeLabel(each)}</span>
        </Button>
      ))}
      {count > files.length && (
        <Button small aria-haspopup="dialog" onClick={() => setOpened({})}>
          All {exact(count)} files
        </Button>
      )}
    </>
  );

  return (
    <>
      <Callout tone={files.some(({ cited }) => cited) ? "warning" : "neutral"} icon={FileDiff} actions={actions}>
        {summary}
      </Callout>
      {opened && <ChangesDialog turn={turn} first={opened.on?.file} onClose={() => setOpened(undefined)} />}
    </>
  );
}
