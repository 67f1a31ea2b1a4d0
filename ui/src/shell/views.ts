import { GraduationCap, Settings, Waypoints, type LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { View } from "../state/navigation";
import { DueCount, UnreadCount } from "./counts";
import { CoursesView, KnowledgeView, SettingsView } from "./deferred";

interface ViewEntry {
  view: View;
  name: string;
  icon: LucideIcon;
  Page: ComponentType;
  /** Drawn at the end of the view's row in the sidebar. */
  Badge?: ComponentType;
}

/** The views besides the canvases, in the order of the sidebar and the command palette. */
export const VIEWS: ViewEntry[] = [
  { view: "courses", name: "Courses", icon: GraduationCap, Page: CoursesView, Badge: UnreadCount },
  { view: "knowledge", name: "Knowledge", icon: Waypoints, Page: KnowledgeView, Badge: DueCount },
  // Settings stays last.
  { view: "settings", name: "Settings", icon: Settings, Page: SettingsView },
];
