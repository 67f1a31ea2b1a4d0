import { invoke } from "@tauri-apps/api/core";
import type { Damage, Recovery } from "./generated";

/** The options for recovering from a damaged database. This and `recover` work without a running core. */
export function damage(): Promise<Damage> {
  return invoke("damage");
}

/** Recovers the database, starts the core and reloads the page. */
export async function recover(way: Recovery): Promise<void> {
  await invoke("recover", { way });
  location.reload();
}
