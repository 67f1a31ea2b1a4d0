import { call } from "../api/core";
import type { Canvas, CanvasId } from "../api/generated";
import { chooseCanvasFile, chooseSavePath } from "../api/system";
import { giveKeysTo } from "../controls/keyboard";
import { offerUndo, toast } from "../controls/toasts";
import { counted } from "../format/quantities";
import { showView } from "../state/navigation";
import { useSidebar } from "../state/sidebar";
import { useWorkspace } from "../state/workspace";
import { mountedCanvas } from "./mounted";

export async function openCanvas(canvas: CanvasId) {
  if (useWorkspace.getState().canvas !== canvas) await call("open_canvas", { canvas });
  showView("canvas");
}

/** Opens a canvas and gives it the keys, so that what was copied can be pasted at once. Nothing is selected there. */
export function switchToCanvas(canvas: CanvasId): Promise<void> {
  if (useWorkspace.getState().canvas !== canvas) {
    // Done before the canvas opens, so that it cannot override a click made in the meantime.
    mountedCanvas()?.select([]);
    giveKeysTo("canvas");
  }
  return openCanvas(canvas);
}

export function renameCanvas(canvas: CanvasId) {
  useSidebar.setState({ renaming: canvas, narrow: false });
}

export async function addCanvas() {
  renameCanvas(await call("add_canvas", {}));
  showView("canvas");
}

export async function duplicateCanvas(canvas: CanvasId) {
  await call("duplicate_canvas", { canvas });
  showView("canvas");
}

export async function restoreCanvas(canvas: CanvasId) {
  await call("restore_canvas", { canvas });
  showView("canvas");
}

export async function deleteCanvas({ id, name }: Canvas) {
  await call("delete_canvas", { canvas: id });
  offerUndo(`Deleted “${name}”`, () => restoreCanvas(id));
}

export async function exportCanvas({ id, name }: Canvas) {
  const path = await chooseSavePath(name, "JSON Canvas", "canvas");
  if (path === null) return;
  const { masked } = await call("export_canvas", { canvas: id, path });
  const detail = masked > 0 ? `${path}, with ${counted(masked, "secret")} masked` : path;
  toast({ tone: "success", title: `Exported “${name}”`, detail });
}

export async function importCanvas(dropped?: string) {
  const path = dropped ?? (await chooseCanvasFile());
  if (path === null) return;
  const { canvas, repos, warnings } = await call("import_canvas", { path });
  await openCanvas(canvas.id);
  toast({
    tone: warnings.length > 0 ? "warning" : "success",
    title: `Imported “${canvas.name}”`,
    detail: [...(repos > 0 ? ["Nothing is pulled until you press Pull."] : []), ...warnings].join("\n"),
  });
}
