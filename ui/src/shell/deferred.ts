// The parts that the first paint of a canvas does not need. Each is its own chunk.

import { deferred } from "../controls/deferred";

export const ChatPanel = deferred(async () => (await import("../chat/ChatPanel")).ChatPanel);
export { NoteEditor } from "../canvas/deferred";
export const FilterDialog = deferred(async () => (await import("../filter/FilterDialog")).FilterDialog);
export const AccessDialog = deferred(async () => (await import("../credentials/AccessDialog")).AccessDialog);
export const CourseDialog = deferred(async () => (await import("../courses/CourseDialog")).CourseDialog);
export const SourceViewer = deferred(async () => (await import("../courses/Viewers")).SourceViewer);
export const CoursesView = deferred<object>(async () => (await import("../courses/CoursesView")).CoursesView);
export const KnowledgeView = deferred<object>(async () => (await import("../learner/KnowledgeView")).KnowledgeView);
export const SettingsView = deferred<object>(async () => (await import("../settings/SettingsView")).SettingsView);
