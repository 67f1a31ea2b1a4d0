import { invoke } from "@tauri-apps/api/core";

export { getVersion as appVersion } from "@tauri-apps/api/app";

export function logPath(): Promise<string> {
  return invoke("log_path");
}

/** Opens the log in the desktop's default program. */
export function openLog(): Promise<void> {
  return invoke("open_log");
}

/**
 * Logs an error of the page itself. The core logs its own errors, and decides how much of this one the log may hold.
 */
export function logError(thrown: unknown) {
  if (!(thrown instanceof Error)) return;
  // An unhandled failure to log would call this function again.
  invoke("log_page_error", { message: String(thrown), stack: thrown.stack ?? "" }).catch(() => undefined);
}
