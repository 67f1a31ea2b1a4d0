import { FolderInput } from "lucide-react";
import { useEffect, useState } from "react";
import type { Point } from "../api/generated";
import { onFilesDragged } from "../api/system";
import { Placeholder } from "../controls/Placeholder";
import { orToast } from "../controls/toasts";
import { startFrom } from "./actions";
import { importCanvas } from "./canvases";
import { PAIR_SIZE } from "./geometry";
import { spotUnder } from "./mounted";

async function take(paths: string[], pointer: Point) {
  const { x, y } = spotUnder(pointer);
  const isCanvas = (path: string) => /\.canvas$/i.test(path);
  for (const [index, folder] of paths.filter((path) => !isCanvas(path)).entries()) {
    const started = startFrom(folder, { x, y: y + index * (PAIR_SIZE.height + 48) });
    // A folder that fails must not stop the others.
    orToast(started);
    await Promise.allSettled([started]);
  }
  for (const path of paths.filter(isCanvas)) orToast(importCanvas(path));
}

/** Adds the folders and canvas files that are dropped on the window, and shows a hint while they hover. */
export function DropTarget() {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const listening = onFilesDragged((drag) => {
      if (drag.type === "over") return;
      setHovering(drag.type === "enter" && drag.paths.length > 0);
      if (drag.type === "drop") orToast(take(drag.paths, drag.position.toLogical(devicePixelRatio)));
    });
    orToast(listening);
    return () => orToast(listening.then((stop) => stop()));
  }, []);

  if (!hovering) return null;
  return (
    <div className="drop-target">
      <Placeholder icon={FolderInput} title="Drop a folder to ask about it">
        A .canvas file opens as a new canvas.
      </Placeholder>
    </div>
  );
}
