import { MiniMap, useViewportStore } from "@xyflow/react";
import { memo } from "react";
import { Button, CommandButton } from "../controls/Button";
import { runCommand } from "../controls/command";
import { useWorkspace } from "../state/workspace";
import { ADD, EDIT } from "./commands";
import { usePreferences } from "./preferences";

export const EditToolbar = memo(function EditToolbar() {
  const { undo, redo } = useWorkspace((state) => state.history);
  return (
    <div className="canvas-toolbar edit-toolbar" role="group" aria-label="Edit the canvas">
      {[ADD.repo, ADD.chat, ADD.note].map((command) => (
        <Button
          key={command.name}
          variant="quiet"
          icon={command.icon}
          title={command.name}
          onClick={() => runCommand(command)}
        >
          <span>{command.name}</span>
        </Button>
      ))}
      <hr />
      <CommandButton
        small={false}
        command={EDIT.undo}
        label={undo ? `Undo: ${undo}` : "Nothing to undo"}
        aria-disabled={!undo}
      />
      <CommandButton
        small={false}
        command={EDIT.redo}
        label={redo ? `Redo: ${redo}` : "Nothing to redo"}
        aria-disabled={!redo}
      />
    </div>
  );
});

export const ViewToolbar = memo(function ViewToolbar({ empty }: { empty: boolean }) {
  const { snap, minimap } = usePreferences();
  return (
    <>
      <div className="canvas-toolbar view-toolbar" role="group" aria-label="View">
        <CommandButton command={EDIT.zoomOut} />
        <Zoom />
        <CommandButton command={EDIT.zoomIn} />
        <CommandButton command={EDIT.fit} disabled={empty} />
        <hr />
        <CommandButton command={EDIT.tidy} disabled={empty} />
        <CommandButton command={EDIT.snap} aria-pressed={snap} />
        <CommandButton command={EDIT.minimap} aria-pressed={minimap} />
      </div>
      {minimap && !empty && (
        <MiniMap pannable zoomable width={128} height={80} nodeBorderRadius={16} ariaLabel="Map of the canvas" />
      )}
    </>
  );
});

function Zoom() {
  const percent = useViewportStore(({ transform: [, , zoom] }) => Math.round(zoom * 100));
  return (
    <Button small variant="quiet" aria-label={`${percent}%, reset the zoom`} onClick={() => runCommand(EDIT.zoomReset)}>
      {percent}%
    </Button>
  );
}
