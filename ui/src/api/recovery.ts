import { invoke } from "@tauri-apps/api/core";
import type { Damage, Recovery } from "./generated";

/** The ways on from a damaged database. This and `recover` need no core. */
export function damage(): Promise<Damage> {
  return invoke("damage");
}

/** Opens the core, and starts the page again. */
export async function recover(way: Recovery): Promise<void> {
  await invoke("recover", { way });
  location.reload();
}
