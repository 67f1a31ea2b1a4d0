import { FolderInput } from "lucide-react";
import type { Point } from "../api/generated";
import { DropZone } from "../controls/DropZone";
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

/** Adds the folders and canvas files that are dropped on the window. */
export function DropTarget() {
  return (
    <DropZone icon={FolderInput} title="Drop a folder to ask about it" onDrop={(...drop) => orToast(take(...drop))}>
      A .canvas file opens as a new canvas.
    </DropZone>
  );
}
