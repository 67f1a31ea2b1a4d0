//! The window's commands. This one table gives both their dispatch and their TypeScript types.

use std::path::PathBuf;

use lectern_chat::{Preview, SearchResults};
use lectern_prompt::citation::Row;
use lectern_prompt::{Completion, FilterPreview};
use lectern_types::{
    CanvasId, Content, CourseId, Draft, EdgeId, ModelId, NodeId, ProviderKind, RepoId, SearchModel, Secret, SecretId,
    TurnId,
};

use crate::*;

commands! {
    // Canvases. A command that names no canvas or node is about the open canvas.
    canvas.open_canvas(canvas: CanvasId) -> ();
    /// This and the two below open the canvas.
    canvas.add_canvas() -> CanvasId;
    canvas.duplicate_canvas(canvas: CanvasId) -> CanvasId;
    canvas.restore_canvas(canvas: CanvasId) -> ();
    canvas.rename_canvas(canvas: CanvasId, name: String) -> ();
    canvas.delete_canvas(canvas: CanvasId) -> ();
    /// The canvases, chats and notes that can be restored, newest first.
    canvas.deleted() -> Vec<Deleted>;
    /// Erases a deleted chat or note for good or, with no node, the deleted canvas.
    canvas.erase(canvas: CanvasId, node: Option<NodeId>) -> Erased;
    canvas.export_canvas(canvas: CanvasId, path: PathBuf) -> ExportedCanvas;
    /// Makes a new canvas, and does not open it.
    canvas.import_canvas(path: PathBuf) -> ImportedCanvas;
    chats.search_chats(query: String) -> ChatHits;

    /// Makes a repository node at `at` and a chat beside it, attaches the two and starts the pull.
    canvas.start(url: String, at: Point) -> Started;
    /// As `start` for an address. Other text becomes a note.
    canvas.paste_text(text: String, at: Point) -> Pasted;
    /// Adds an unpulled node with no URL yet.
    canvas.add_repo_node(at: Point) -> RepoId;
    canvas.add_chat_node(at: Point) -> NodeId;
    /// A chat that belongs to a course: the `open` one if nothing has been asked in it, or else a new one.
    canvas.course_chat(course: CourseId, open: Option<NodeId>, at: Point) -> NodeId;
    canvas.add_note_node(at: Point, text: String) -> NodeId;
    canvas.edit_note(note: NodeId, edit: NoteEdit) -> ();
    /// The nodes may be on another canvas, or deleted. `at` is the top left corner of all the copies.
    canvas.copy_nodes(nodes: Vec<NodeId>, at: Point) -> Vec<NodeId>;
    canvas.move_nodes(nodes: Vec<Placement>) -> ();
    /// As `move_nodes`, under its own name in the history.
    canvas.tidy_nodes(nodes: Vec<Placement>) -> ();
    canvas.set_viewport(viewport: Viewport) -> ();
    canvas.delete_nodes(nodes: Vec<NodeId>) -> ();
    /// Brings nodes back with their threads and their attachments, also those that have been deleted.
    canvas.restore_nodes(nodes: Vec<NodeId>) -> ();
    canvas.joinable(node: NodeId) -> Joinable;
    canvas.attach(source: NodeId, target: NodeId) -> ();
    canvas.detach(edges: Vec<EdgeId>) -> ();
    canvas.undo() -> Replayed;
    canvas.redo() -> Replayed;

    // Chats
    chats.edit_chat(chat: NodeId, edit: ChatEdit) -> ();
    /// The chat's turns, oldest first.
    chats.thread(chat: NodeId) -> Vec<Turn>;
    /// The same by their ids alone, each with its other versions.
    chats.outline(chat: NodeId) -> Vec<TurnPlace>;
    chats.turns(ids: Vec<TurnId>) -> Vec<Turn>;
    /// Makes the chat show the newest thread that has this turn, unless it shows the turn already.
    chats.show_turn(chat: NodeId, turn: TurnId) -> ();
    /// As `show_turn` for an answer of a comparison. The chat also takes that answer's model.
    chats.choose_column(chat: NodeId, turn: TurnId) -> ();
    /// A new chat that has the history up to this turn, with `quote` in its composer.
    chats.branch(chat: NodeId, turn: TurnId, quote: Option<String>) -> NodeId;
    /// The thread as Markdown.
    chats.export_chat_to(chat: NodeId, path: String) -> ();
    /// What is in the composer comes last. Before an edit of an earlier message stands the draft that it set aside.
    chats.drafts(chat: NodeId) -> Vec<Draft>;
    chats.save_drafts(chat: NodeId, drafts: Vec<Draft>) -> ();
    /// Absent when the cursor (in UTF-16 units) is not in a mention.
    chats.complete(chat: NodeId, text: String, cursor: usize) -> Option<Completion>;
    chats.preview(chat: NodeId, draft: Draft) -> Preview;
    chats.inspect_draft(chat: NodeId, draft: Draft) -> Inspection;
    /// The first has the number 0.
    chats.inspect_request(turn: TurnId, number: u32) -> Inspection;
    /// Replies once the turn is stored; the answer arrives as events. On failure nothing is stored.
    chats.send(chat: NodeId, draft: Draft) -> TurnId;
    /// The same to two or three models at once, as sibling turns.
    chats.compare(chat: NodeId, draft: Draft, models: Vec<ModelId>) -> Vec<TurnId>;
    /// Needs no model. Stores a turn that waits for its answer.
    chats.copy_prompt(chat: NodeId, draft: Draft) -> PromptText;
    /// The same for the message of a turn that failed or waits.
    chats.copy_turn(chat: NodeId, turn: TurnId) -> PromptText;
    /// Both are for a turn that waits.
    chats.paste_answer(chat: NodeId, turn: TurnId, answer: String) -> ();
    chats.discard_turn(chat: NodeId, turn: TurnId) -> ();
    /// Sends a turn's message again, as another version of it. Without a model, the chat's own answers.
    chats.regenerate(chat: NodeId, turn: TurnId, model: Option<ModelId>) -> TurnId;
    chats.stop(chat: NodeId) -> ();
    chats.set_pinned(chat: NodeId, contents: Vec<Content>, pinned: bool) -> ();

    /// Checks the citations in `answer`, which is a turn's answer so far, against what was sent.
    chats.citations(turn: TurnId, answer: String, streaming: bool) -> Citations;
    /// Needs neither the clone nor the cache.
    chats.sent_file(file: SentFile) -> Vec<Row>;
    /// The turns whose answers used files that have changed since. Reads no file.
    chats.thread_changes(chat: NodeId) -> Vec<TurnChanges>;
    /// All such files of one turn, the cited first.
    chats.turn_changes(turn: TurnId) -> Vec<ChangedFile>;
    chats.file_diff(file: SentFile) -> FileDiff;

    // Repositories, credentials and storage
    /// Adds a global repository and starts its pull. Without an alias, one is taken from the URL.
    repos.add_global_repo(url: String, alias: Option<String>) -> RepoId;
    /// Removes a global repository and, unless it may be the last copy, its clone.
    repos.remove_repo(repo: RepoId) -> Option<KeptClone>;
    repos.edit_repo(repo: RepoId, edit: RepoEdit) -> ();
    /// Replies when the pull has ended (or the one that was under way): true if it succeeded.
    /// Progress and any error arrive as the repository's state.
    repos.pull(repo: RepoId) -> bool = repos.pull_succeeds(repo);
    repos.cancel_pull(repo: RepoId) -> ();
    /// This and the next one store their change, and then reply as `pull` does.
    repos.edit_and_pull(repo: RepoId, edit: RepoEdit) -> bool;
    repos.grant_and_pull(repo: RepoId, grant: HostGrant) -> bool;
    repos.distrust_host(host: String) -> ();
    repos.edit_limits(edit: LimitsEdit) -> ();

    /// Saves nothing. `open` lists the open folders; a `search` shows the matching files in their folders instead.
    repos.preview_filter(repo: RepoId, rules: String, open: Vec<String>, search: String) -> FilterPreview;
    /// The rules after a file or folder is ticked in or out. Saves nothing.
    repos.tick(repo: RepoId, rules: String, path: String, include: bool) -> String;

    /// In the repositories that the chat can mention, with as much of their index as there is.
    chats.search(chat: NodeId, query: String) -> SearchResults;
    /// Downloads the model if it needs that, tries it, and uses it from then on. Progress arrives in the settings.
    repos.install_search_model(model: SearchModel) -> () = repos.install_search_model(model, Watch::default());
    repos.cancel_search_model() -> ();
    /// Goes back to keywords alone, and deletes the models that were downloaded.
    repos.remove_search_model() -> ();

    /// This and the two below may wait for the OS keyring. They fail with `passphrase-needed` where there is none,
    /// and with `vault-locked`; call `unlock_vault` and try again. An empty name is made up.
    secrets.add_key(name: String, source: KeySource, passphrase: Option<Secret>) -> Credential;
    secrets.generate_key(name: String) -> Credential;
    secrets.add_token(name: String, host: String, user: Option<String>, token: Secret) -> Credential;
    secrets.remove_credential(credential: SecretId) -> Erased;
    /// Unlocks a vault that has a passphrase or, where there is no vault yet, makes one with this passphrase.
    secrets.unlock_vault(passphrase: Secret) -> ();
    /// Erases every secret.
    secrets.reset_vault() -> Erased;
    repos.forget_host_key(host: String) -> ();

    repos.storage() -> Storage;
    repos.clean_up() -> Cleaned;
    /// Deletes a clone now, or says why it was kept. Its repository goes back to unpulled and keeps its settings.
    repos.free_clone(repo: RepoId, force: bool) -> Option<KeptClone>;
    /// Makes a global repository of a clone that no listed repository has. Replies with its alias.
    repos.relist_clone(repo: RepoId) -> String;

    // Models
    models.provider_presets() -> Vec<ProviderPreset>;
    /// Asks the usual addresses on this computer.
    models.find_providers() -> Vec<FoundProvider>;
    /// Replies with its id. With a key it may wait for the OS keyring, and fails as `add_key` does.
    models.add_provider(kind: ProviderKind, draft: ProviderDraft) -> String;
    models.edit_provider(provider: String, draft: ProviderDraft) -> ();
    models.remove_provider(provider: String) -> Erased;
    /// Asks the provider, which tests its address and key and spends no quota.
    models.list_models(provider: String) -> Vec<ModelListing>;
    models.add_model(provider: String, name: String) -> ModelId;
    /// All or nothing.
    models.edit_model(model: ModelId, edits: Vec<ModelEdit>) -> ();
    models.remove_model(model: ModelId) -> ();
    models.set_default_model(model: ModelId) -> ();
    /// Sends the model a short message, and replies with its answer.
    models.test_model(model: Option<ModelId>) -> String;

    // Courses
    /// Present if a pulled repository looks like a course, is in none, and the offer was not declined.
    courses.course_offer(repo: RepoId) -> Option<CourseOffer>;
    courses.decline_course_offer(repo: RepoId) -> ();
    /// Ties a repository to a course, which is made if it is new. A node's repository becomes a global one, which
    /// the node goes on showing. Replies at once; the pull and the reading arrive as events.
    tracking.track_repo(repo: RepoId, membership: Membership) -> CourseId =
        tracking.track_repo(repo, membership, Vec::new());
    /// The same for anything that a student may paste.
    tracking.track_url(url: String, membership: Membership) -> CourseId;
    /// The repository stays a global one.
    courses.untrack_repo(course: CourseId, repo: RepoId) -> ();
    courses.edit_course(course: CourseId, edits: Vec<CourseEdit>) -> ();
    /// Marks it, with its corrections and ticks, so that `restore_course` can undo this.
    courses.remove_course(course: CourseId) -> ();
    courses.restore_course(course: CourseId) -> ();
    /// Pulls and reads every course. Replies when that is done; failures are in each course's repositories.
    tracking.sync_courses() -> () = tracking.sync_courses(Watch::default(), |_| false).map(drop);
    /// All or nothing. Turning the model's summaries on starts a sync.
    tracking.edit_course_settings(edits: Vec<CourseSettingsEdit>) -> ();

    /// By type, then in the order of their names.
    courses.course_documents(course: CourseId) -> Vec<CourseDocument>;
    /// A document as it was last read. One that states a date needs neither the clone nor the cache.
    courses.course_text(course: CourseId, repo: RepoId, path: String) -> CourseText;

    /// Replies with the new deadline's id.
    courses.add_deadline(course: CourseId, deadline: DeadlineEdit) -> String;
    courses.edit_deadline(course: CourseId, deadline: String, change: DeadlineChange) -> ();
    /// Absent goes back to the estimate.
    courses.tick_assignment(course: CourseId, assignment: String, done: Option<bool>) -> ();
    /// Writes the deadlines and exams of one course, or of all, to an .ics file. Replies with their number.
    courses.export_calendar(course: Option<CourseId>, path: String) -> usize;

    courses.nudge_diff(nudge: String) -> NudgeDiff;
    courses.mark_nudges_read(nudges: Vec<String>) -> ();

    // The learner graph and the tutor
    learner.knowledge(filter: KnowledgeFilter) -> Knowledge;
    /// Absent if it has been deleted. The id of a node that has merged gives the concept that it is now part of.
    learner.concept(concept: String) -> Option<ConceptDetail>;
    /// Those that still exist.
    learner.concepts(ids: Vec<String>) -> Vec<ConceptView>;
    /// Replies with what `undo_correction` takes; not for a state, which is evidence and can be disregarded.
    learner.correct_concept(concept: String, edit: ConceptEdit) -> Option<EntryKey>;
    learner.undo_correction(entry: EntryKey) -> ();
    /// All or nothing.
    learner.import_ledger(path: String) -> Imported;
    learner.export_ledger(path: String) -> ();
    /// Deletes the ledger and the quizzes for good.
    learner.erase_ledger() -> Erased;

    learner.set_tutor(chat: NodeId, on: bool) -> ();
    /// Makes a chat in tutor mode at a spot on the canvas, and sends its first message.
    canvas.start_lesson(plan: LessonPlan, at: Point) -> LessonStart;
    /// Absent once the ledger has been erased.
    learner.quiz(quiz: String) -> Option<QuizView>;
    /// Nothing is picked for "I don't know". Only the first answer counts.
    learner.answer_quiz(quiz: String, picked: Option<u32>) -> QuizView;

    /// Of the course with this code, or of all.
    learner.review(course: Option<String>) -> Review;
    /// Asks an earlier question on a due concept again, if there is one. Replies with the new quiz.
    learner.repeat_question(course: Option<String>) -> Option<String>;
    learner.readiness(course: CourseId, assignment: String) -> Option<Readiness>;
}
