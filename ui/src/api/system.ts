import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import { getCurrentWebview, type DragDropEvent } from "@tauri-apps/api/webview";
import { open, save } from "@tauri-apps/plugin-dialog";

export { openUrl as openInBrowser } from "@tauri-apps/plugin-opener";

export function copyText(text: string): Promise<void> {
  return invoke("copy_text", { text });
}

/** Resolves to `null` when the student cancels. */
export function chooseFolder(): Promise<string | null> {
  return open({ directory: true, title: "Choose a folder" });
}

export function chooseCanvasFile(): Promise<string | null> {
  return open({ title: "Import a canvas", filters: [{ name: "JSON Canvas", extensions: ["canvas", "json"] }] });
}

/** Listens for files and folders that are dragged onto the window. Resolves to a function that stops listening. */
export function onFilesDragged(listener: (drag: DragDropEvent) => void): Promise<() => void> {
  return getCurrentWebview().onDragDropEvent(({ payload }) => listener(payload));
}

export function chooseLedgerFile(): Promise<string | null> {
  return open({ title: "Choose a ledger", filters: [{ name: "JSON", extensions: ["json"] }] });
}

export function chooseSyllabus(): Promise<string | null> {
  return open({ title: "Choose a syllabus" });
}

export function chooseCalendarFile(): Promise<string | null> {
  return open({ title: "Choose a calendar", filters: [{ name: "iCalendar", extensions: ["ics", "ical"] }] });
}

export function chooseKeyFile(): Promise<string | null> {
  return open({ title: "Choose a private key" });
}

/** Asks where to save a file. `name` is suggested, less the characters that some system forbids in a file's name. */
export function chooseSavePath(name: string, kind: string, extension: string): Promise<string | null> {
  const defaultPath = `${name.replace(/[\\/:*?"<>|]+/g, " ").trim() || kind}.${extension}`;
  return save({ title: `Export as ${kind}`, defaultPath, filters: [{ name: kind, extensions: [extension] }] });
}

/** Calls `run` when the student clicks a desktop notification. Returns a function that stops listening. */
export function onNotificationClick(run: () => void): () => void {
  const listening = listen("notification-clicked", run);
  return () => void listening.then((stop) => stop());
}
