import { asAppError, call } from "../api/core";
import type { AppError, ConceptEdit, LessonPlan, NodeId } from "../api/generated";
import { chooseLedgerFile, chooseSavePath } from "../api/system";
import { CHAT_SIZE } from "../canvas/geometry";
import { spotFor } from "../canvas/mounted";
import { offerUndo, toast } from "../controls/toasts";
import { unlockFor, withVault } from "../credentials/vault";
import { counted } from "../format/quantities";
import { openWithText } from "../state/chats";
import { currentDraft, draftWasSent, loadDrafts } from "../state/drafts";
import { openAndRevealChat } from "../state/navigation";

/** Corrects a concept. With `done`, a toast shows that text and offers Undo. */
export async function correctConcept(concept: string, edit: ConceptEdit, done?: string) {
  const entry = await call("correct_concept", { concept, edits: [edit] });
  if (!entry || done === undefined) return;
  offerUndo(done, () => call("undo_correction", { entry }));
}

export async function importLedger() {
  const path = await chooseLedgerFile();
  if (path === null) return;
  const { nodes, edges, events, corrections } = await call("import_ledger", { path });
  if (nodes + edges + events + corrections === 0) {
    toast({ tone: "neutral", title: "Nothing new", detail: "All that is in this file is here already." });
    return;
  }
  const detail = `${counted(nodes, "concept")}, ${counted(edges, "link")} and ${counted(events, "event")} were new.`;
  toast({ tone: "success", title: "Imported", detail });
}

export async function exportLedger() {
  const path = await chooseSavePath("Knowledge", "JSON", "json");
  if (path === null) return;
  await call("export_ledger", { path });
  toast({ tone: "success", title: "Exported your knowledge graph", detail: path });
}

/** Opens a new chat with the tutor. A first message that the core could not send waits in the composer. */
export async function startLesson(plan: LessonPlan) {
  const at = spotFor(CHAT_SIZE, "right", "chat");
  const { chat, unsent } = await call("start_lesson", { plan, at });
  openAndRevealChat(chat);
  if (!unsent) return;
  if (await unlockFor(unsent)) {
    await loadDrafts(chat);
    const draft = currentDraft(chat);
    await call("send", { chat, draft });
    draftWasSent(chat, draft);
  } else warn(unsent);
}

/** What cannot be sent, as with no model, waits in the composer, where Copy prompt is. */
export async function sendOrDraft(chat: NodeId, text: string) {
  try {
    await withVault(() => call("send", { chat, draft: { text, as_text: [], include_once: [] } }));
  } catch (thrown) {
    openWithText(chat, text);
    warn(asAppError(thrown));
  }
}

function warn({ message, hint }: AppError) {
  toast({ tone: "warning", title: message, detail: hint });
}
