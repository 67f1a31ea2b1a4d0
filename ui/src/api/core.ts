import { Channel, invoke } from "@tauri-apps/api/core";
import type { AppError, Commands, Event } from "./generated";

export type Args<Name extends keyof Commands> = Commands[Name]["args"];
export type Reply<Name extends keyof Commands> = Commands[Name]["reply"];

/** Runs a command in the core. It rejects with an `AppError`. */
export function call<Name extends keyof Commands>(name: Name, args: Args<Name>): Promise<Reply<Name>> {
  return invoke("call", { command: { name, args } });
}

/** Listens for the rest of the window's life. The first event is the whole workspace. */
export function subscribe(onEvent: (event: Event) => void): Promise<void> {
  return invoke("subscribe", { events: new Channel<Event>(onEvent) });
}

/** The core rejects with an `AppError`; Tauri and its plugins reject with a string, and scripts throw. */
export function asAppError(thrown: unknown): AppError {
  if (typeof thrown === "object" && thrown !== null && "code" in thrown && "hint" in thrown) return thrown as AppError;
  return { code: "internal", message: thrown instanceof Error ? thrown.message : String(thrown), hint: "" };
}
