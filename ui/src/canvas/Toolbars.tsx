import { MiniMap, useViewportStore } from "@xyflow/react";
import { memo, type ComponentProps } from "react";
import { Button, IconButton } from "../controls/Button";
import { runCommand, type Command } from "../controls/command";
import { useWorkspace } from "../state/workspace";
import { ADD, EDIT } from "./commands";
import { usePreferences } from "./preferences";

function Tool({ command, ...rest }: { command: Command } & Partial<ComponentProps<typeof IconButton>>) {
  const { name, icon, keys } = command;
  return <IconButton small icon={icon} label={name} keys={keys?.[0]} onClick={() => runCommand(command)} {...rest} />;
}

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
      <Tool
        small={false}
        command={EDIT.undo}
        label={undo ? `Undo: ${undo}` : "Nothing to undo"}
        aria-disabled={!undo}
      />
      <Tool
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
        <Tool command={EDIT.zoomOut} />
        <Zoom />
        <Tool command={EDIT.zoomIn} />
        <Tool command={EDIT.fit} disabled={empty} />
        <hr />
        <Tool command={EDIT.tidy} disabled={empty} />
        <Tool command={EDIT.snap} aria-pressed={snap} />
        <Tool command={EDIT.minimap} aria-pressed={minimap} />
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
