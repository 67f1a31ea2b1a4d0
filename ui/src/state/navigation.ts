import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { NodeId, RepoId } from "../api/generated";
import { giveKeysTo } from "../controls/keyboard";

export type View = "canvas" | "courses" | "knowledge" | "settings";

export const SETTINGS_SECTIONS = [
  "Models",
  "Search",
  "Global repositories",
  "Repository credentials",
  "Trusted hosts",
  "Storage",
  "About",
] as const;
export type SettingsSection = (typeof SETTINGS_SECTIONS)[number];

/** Nodes to bring into view. Their ids may be known before they are. */
export type Arrival =
  | { chat: NodeId }
  /** These two take the cursor. */
  | { repo: RepoId }
  | { note: NodeId }
  /** They are selected. */
  | { nodes: NodeId[] }
  /** By Undo or Redo. Some may have gone, and the view moves only if it shows none of the rest. */
  | { changed: NodeId[] };

interface Navigation {
  view: View;
  /** What Settings should scroll to as soon as it is there. */
  section: SettingsSection | null;
  /** The name of the field in that section that should take the cursor. */
  field: string | null;
  /** The chat in the panel. */
  chat: NodeId | null;
  panelWidth: number;
  /** Whether the composer should take the cursor as soon as it is there. */
  wantsCursor: boolean;
  /** What the canvas should bring into view as soon as it is there. */
  arrival: Arrival | null;
  /** Whether the student chose an empty canvas over the first screen. */
  skippedStart: boolean;
  /** The repository whose filter is open. */
  filtering: RepoId | null;
  /** The repository that a key or token is being added for. */
  granting: RepoId | null;
}

export const useNavigation = create<Navigation>()(
  persist(
    (): Navigation => ({
      view: "canvas",
      section: null,
      field: null,
      chat: null,
      panelWidth: 480,
      wantsCursor: true,
      arrival: null,
      skippedStart: false,
      filtering: null,
      granting: null,
    }),
    { name: "navigation", partialize: ({ chat, panelWidth }) => ({ chat, panelWidth }) },
  ),
);

export function showView(view: View) {
  useNavigation.setState({ view });
}

export function showSettings(section: SettingsSection, field: string | null = null) {
  useNavigation.setState({ view: "settings", section, field });
}

export function openChat(chat: NodeId, { cursor = true } = {}) {
  // The message box may take a moment to be drawn, and what is typed meanwhile is not for the chat's node.
  if (cursor) giveKeysTo("elsewhere");
  useNavigation.setState({ chat, wantsCursor: cursor });
}

/** Puts the cursor in the open chat's message box, as soon as that is drawn. */
export function focusComposer() {
  useNavigation.setState({ wantsCursor: true });
}

/** Brings nodes into view, as soon as the canvas is shown and has them. */
export function welcome(arrival: Arrival) {
  useNavigation.setState({ arrival });
}

export function welcomeChat(chat: NodeId) {
  openChat(chat);
  welcome({ chat });
}

export function closeChat() {
  useNavigation.setState({ chat: null });
}
