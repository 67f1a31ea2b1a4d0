import { open } from "@tauri-apps/plugin-dialog";

export { writeText as copyText } from "@tauri-apps/plugin-clipboard-manager";
export { openUrl as openInBrowser } from "@tauri-apps/plugin-opener";

/** Resolves to `null` when the student cancels. */
export function chooseFolder(): Promise<string | null> {
  return open({ directory: true, title: "Choose a folder" });
}

export function chooseKeyFile(): Promise<string | null> {
  return open({ title: "Choose a private key" });
}
