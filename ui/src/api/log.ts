import { invoke } from "@tauri-apps/api/core";

export { getVersion as appVersion } from "@tauri-apps/api/app";

export function logPath(): Promise<string> {
  return invoke("log_path");
}

/** In the program that the desktop opens such files with. */
export function openLog(): Promise<void> {
  return invoke("open_log");
}

/** For a fault of the page itself. The core logs its own, and decides which of these words the log may hold. */
export function logError(thrown: unknown) {
  if (!(thrown instanceof Error)) return;
  // Left unhandled, a failure to log would come back here.
  invoke("log_page_error", { message: String(thrown), stack: thrown.stack ?? "" }).catch(() => undefined);
}
