import { MiniMap, useReactFlow, useViewportStore } from "@xyflow/react";
import { FolderGit2, Map, Maximize, MessageSquarePlus, Minus, Plus } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../controls/Button";

/** Clear of the two toolbars. */
const FIT = { maxZoom: 1, padding: { x: "24px", y: "72px" } } as const;

export function AddToolbar({ onAddRepo, onAddChat }: { onAddRepo: () => void; onAddChat: () => void }) {
  return (
    <div className="canvas-toolbar add-toolbar" role="group" aria-label="Add to the canvas">
      <Button variant="quiet" icon={FolderGit2} onClick={onAddRepo}>
        Add repository
      </Button>
      <Button variant="quiet" icon={MessageSquarePlus} onClick={onAddChat}>
        Add chat
      </Button>
    </div>
  );
}

export function ViewToolbar() {
  const flow = useReactFlow();
  const percent = useViewportStore(({ transform: [, , zoom] }) => Math.round(zoom * 100));
  const [minimap, setMinimap] = useState(true);
  return (
    <>
      <div className="canvas-toolbar view-toolbar" role="group" aria-label="View">
        <IconButton small icon={Minus} label="Zoom out" onClick={() => void flow.zoomOut()} />
        <Button small variant="quiet" aria-label={`${percent}%, reset the zoom`} onClick={() => void flow.zoomTo(1)}>
          {percent}%
        </Button>
        <IconButton small icon={Plus} label="Zoom in" onClick={() => void flow.zoomIn()} />
        <IconButton small icon={Maximize} label="Fit all nodes" onClick={() => void flow.fitView(FIT)} />
        <IconButton small icon={Map} label="Minimap" aria-pressed={minimap} onClick={() => setMinimap(!minimap)} />
      </div>
      {minimap && (
        <MiniMap pannable zoomable width={128} height={80} nodeBorderRadius={16} ariaLabel="Map of the canvas" />
      )}
    </>
  );
}
