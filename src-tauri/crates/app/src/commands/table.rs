//! The window's commands. This one table gives both their dispatch and their TypeScript types. Each is documented at
//! its method.

use std::path::PathBuf;

use lectern_chat::{Preview, SearchResults, WantedFile};
use lectern_prompt::citation::Row;
use lectern_prompt::{Completion, FilterPreview};
use lectern_types::{
    Cancel, CanvasId, Content, CourseId, Draft, EdgeId, ModelId, NodeId, ProviderKind, RepoId, SearchModel, Secret,
    SecretId, TurnId,
};

use crate::*;

commands! {
    // Canvases. A command that names no canvas or node is about the open canvas.
    canvas.open_canvas(canvas: CanvasId) -> ();
    canvas.add_canvas() -> CanvasId;
    canvas.duplicate_canvas(canvas: CanvasId) -> CanvasId;
    canvas.restore_canvas(canvas: CanvasId) -> ();
    canvas.rename_canvas(canvas: CanvasId, name: String) -> ();
    canvas.delete_canvas(canvas: CanvasId) -> ();
    canvas.deleted() -> Vec<Deleted>;
    canvas.erase(canvas: CanvasId, node: Option<NodeId>) -> Erased;
    canvas.export_canvas(canvas: CanvasId, path: PathBuf) -> ExportedCanvas;
    canvas.import_canvas(path: PathBuf) -> ImportedCanvas;
    chats.search_chats(query: String) -> ChatHits;

    canvas.start(url: String, at: Point) -> Started;
    canvas.paste_text(text: String, at: Point) -> Pasted;
    canvas.add_repo_node(at: Point) -> RepoId;
    canvas.add_chat_from(nodes: Vec<NodeId>, at: Point) -> NodeId;
    canvas.course_chat(course: CourseId, open: Option<NodeId>, at: Point) -> NodeId;
    canvas.add_note_node(at: Point, text: String) -> NodeId;
    canvas.edit_note(note: NodeId, edit: NoteEdit) -> ();
    canvas.copy_nodes(nodes: Vec<NodeId>, at: Point) -> Vec<NodeId>;
    canvas.move_nodes(nodes: Vec<Placement>) -> ();
    canvas.tidy_nodes(nodes: Vec<Placement>) -> ();
    canvas.set_viewport(viewport: Viewport) -> ();
    canvas.delete_nodes(nodes: Vec<NodeId>) -> ();
    canvas.restore_nodes(nodes: Vec<NodeId>) -> ();
    canvas.joinable(node: NodeId) -> Joinable;
    canvas.attach(source: NodeId, target: NodeId) -> ();
    canvas.detach(edges: Vec<EdgeId>) -> ();
    canvas.undo() -> Replayed;
    canvas.redo() -> Replayed;

    // Chats
    chats.edit_chat(chat: NodeId, edit: ChatEdit) -> ();
    chats.thread(chat: NodeId) -> Vec<Turn>;
    chats.outline(chat: NodeId) -> Vec<TurnPlace>;
    chats.turns(ids: Vec<TurnId>) -> Vec<Turn>;
    chats.show_turn(chat: NodeId, turn: TurnId) -> ();
    chats.choose_column(chat: NodeId, turn: TurnId) -> ();
    chats.branch(chat: NodeId, turn: TurnId, quote: Option<String>) -> NodeId;
    chats.export_chat_to(chat: NodeId, path: String) -> ();
    chats.drafts(chat: NodeId) -> Vec<Draft>;
    chats.save_drafts(chat: NodeId, drafts: Vec<Draft>) -> ();
    chats.complete(chat: NodeId, text: String, cursor: usize) -> Option<Completion>;
    chats.preview(chat: NodeId, draft: Draft) -> Preview;
    chats.inspect_draft(chat: NodeId, draft: Draft) -> Inspection;
    chats.inspect_request(turn: TurnId, number: u32) -> Inspection;
    chats.send(chat: NodeId, draft: Draft) -> TurnId;
    chats.compare(chat: NodeId, draft: Draft, models: Vec<ModelId>) -> Vec<TurnId>;
    chats.copy_prompt(chat: NodeId, draft: Draft) -> PromptText;
    chats.copy_follow_up(chat: NodeId, draft: Draft) -> PromptText;
    chats.copy_turn(chat: NodeId, turn: TurnId) -> PromptText;
    chats.paste_answer(chat: NodeId, turn: TurnId, answer: String) -> ();
    chats.discard_turn(chat: NodeId, turn: TurnId) -> ();
    chats.regenerate(chat: NodeId, turn: TurnId, model: Option<ModelId>) -> TurnId;
    chats.stop(chat: NodeId) -> ();
    chats.set_pinned(chat: NodeId, contents: Vec<Content>, pinned: bool) -> ();

    chats.wanted_files(chat: NodeId, turn: TurnId, answer: String) -> Vec<WantedFile>;
    chats.citations(turn: TurnId, answer: String, streaming: bool) -> Citations;
    chats.sent_file(file: SentFile) -> Vec<Row>;
    chats.thread_changes(chat: NodeId) -> Vec<TurnChanges>;
    chats.turn_changes(turn: TurnId) -> Vec<ChangedFile>;
    chats.file_diff(file: SentFile) -> FileDiff;

    // Repositories, credentials and storage
    repos.add_global_repo(url: String, alias: Option<String>) -> RepoId;
    repos.remove_repo(repo: RepoId) -> Option<KeptClone>;
    repos.edit_repo(repo: RepoId, edit: RepoEdit) -> ();
    repos.pull(repo: RepoId) -> bool = repos.pull_succeeds(repo);
    repos.cancel_pull(repo: RepoId) -> ();
    repos.edit_and_pull(repo: RepoId, edit: RepoEdit) -> bool;
    repos.grant_and_pull(repo: RepoId, grant: HostGrant) -> bool;
    repos.trust_host(host: String) -> () = repos.trust_host(host, None);
    repos.distrust_host(host: String) -> ();
    repos.edit_limits(edit: LimitsEdit) -> ();

    repos.preview_filter(repo: RepoId, rules: String, open: Vec<String>, search: String) -> FilterPreview;
    repos.tick(repo: RepoId, rules: String, path: String, include: bool) -> String;

    chats.search(chat: NodeId, query: String) -> SearchResults;
    repos.install_search_model(model: SearchModel) -> () = repos.install_search_model(model, Watch::default());
    repos.cancel_search_model() -> ();
    repos.remove_search_model() -> ();

    secrets.add_key(name: String, source: KeySource, passphrase: Option<Secret>) -> Credential;
    secrets.generate_key(name: String) -> Credential;
    secrets.add_token(name: String, host: String, user: Option<String>, token: Secret) -> Credential;
    secrets.remove_credential(credential: SecretId) -> Erased;
    secrets.unlock_vault(passphrase: Secret) -> ();
    secrets.reset_vault() -> Erased;
    repos.forget_host_key(host: String) -> ();

    repos.storage() -> Storage;
    repos.clean_up() -> Cleaned;
    repos.free_clone(repo: RepoId, force: bool) -> Option<KeptClone>;
    repos.relist_clone(repo: RepoId) -> String;

    // Other assistants
    assistants.sharing() -> Sharing;
    assistants.set_shared(item: Shareable, on: bool) -> ();

    // Models
    models.provider_presets() -> Vec<ProviderPreset>;
    models.find_providers() -> Vec<FoundProvider>;
    models.add_provider(kind: ProviderKind, draft: ProviderDraft) -> String;
    models.edit_provider(provider: String, draft: ProviderDraft) -> ();
    models.remove_provider(provider: String) -> Erased;
    models.list_models(provider: String) -> Vec<ModelListing>;
    models.add_model(provider: String, name: String) -> ModelId;
    models.edit_model(model: ModelId, edits: Vec<ModelEdit>) -> ();
    models.remove_model(model: ModelId) -> ();
    models.set_default_model(model: ModelId) -> ();
    models.test_model(model: Option<ModelId>) -> String;

    // Courses
    courses.course_offer(repo: RepoId) -> Option<CourseOffer>;
    courses.decline_course_offer(repo: RepoId) -> ();
    tracking.track_repo(repo: RepoId, membership: Membership) -> CourseId =
        tracking.track_repo(repo, membership, Vec::new());
    tracking.track_url(url: String, membership: Membership) -> CourseId;
    tracking.syllabus_offer(path: String) -> SyllabusOffer;
    tracking.add_syllabus(path: String, code: String, name: Option<String>, replaces: Option<RepoId>) -> CourseId;
    courses.untrack_repo(course: CourseId, repo: RepoId) -> ();
    courses.edit_course(course: CourseId, edits: Vec<CourseEdit>) -> ();
    courses.remove_course(course: CourseId) -> ();
    courses.restore_course(course: CourseId) -> ();
    tracking.sync_courses() -> () = tracking.sync_courses(Watch::default(), |_| false).map(drop);
    tracking.edit_course_settings(edits: Vec<CourseSettingsEdit>) -> ();
    courses.set_background(on: bool) -> ();

    courses.course_documents(course: CourseId) -> Vec<CourseDocument>;
    courses.course_text(course: CourseId, repo: RepoId, path: String) -> CourseText;

    courses.add_date(course: CourseId, kind: DateKind, date: DeadlineEdit) -> String;
    courses.check_time(typed: String) -> Option<String>;
    courses.edit_deadline(course: CourseId, deadline: String, change: DeadlineChange) -> ();
    courses.tick_deadline(course: CourseId, deadline: String, done: bool) -> ();
    courses.tick_assignment(course: CourseId, assignment: String, done: Option<bool>) -> ();
    courses.export_calendar(course: Option<CourseId>, path: String) -> usize;
    courses.keep_calendar(course: Option<CourseId>, path: Option<String>) -> ();
    tracking.preview_feed(source: Secret, code: Option<String>) -> FeedPreview;
    tracking.follow_feed(source: Secret, choices: Vec<FeedChoice>) -> Vec<CourseId>;
    tracking.unfollow_feed(course: CourseId, feed: RepoId) -> ();

    courses.date_gap(course: CourseId, gap: String, kind: Option<DateKind>, date: DeadlineEdit) -> String;
    courses.dismiss_gap(course: CourseId, gap: String) -> ();
    courses.reopen_gap(course: CourseId, gap: String) -> ();
    courses.gap_prompt(course: CourseId) -> GapPrompt;
    courses.ask_about_gaps(course: CourseId, prompt: String) -> GapAnswer =
        courses.ask_about_gaps(course, prompt, &Cancel::default());
    courses.cancel_gap_reading(course: CourseId) -> ();
    courses.paste_gap_answer(course: CourseId, prompt: String, answer: String) -> GapAnswer;
    courses.confirm_proposal(course: CourseId, proposal: String) -> String;
    courses.decline_proposal(course: CourseId, proposal: String) -> ();

    courses.nudge_diff(nudge: String) -> Vec<Row>;
    courses.mark_nudges_read(nudges: Vec<String>) -> ();

    // The learner graph and the tutor
    learner.knowledge(filter: KnowledgeFilter) -> Knowledge;
    learner.concept(concept: String) -> Option<ConceptDetail>;
    learner.concepts(ids: Vec<String>) -> Vec<ConceptView>;
    learner.correct_concept(concept: String, edits: Vec<ConceptEdit>) -> Option<EntryKey>;
    learner.undo_correction(entry: EntryKey) -> ();
    learner.import_ledger(path: String) -> Imported;
    learner.export_ledger(path: String) -> ();
    learner.erase_ledger() -> Erased;

    learner.set_tutor(chat: NodeId, on: bool) -> ();
    canvas.start_lesson(plan: LessonPlan, at: Point) -> LessonStart;
    learner.quiz(quiz: String) -> Option<QuizView>;
    learner.answer_quiz(quiz: String, picked: Option<u32>) -> QuizView;

    learner.review(course: Option<String>) -> Review;
    learner.repeat_question(course: Option<String>) -> Option<String>;
    learner.readiness(course: CourseId, assignment: String) -> Option<Readiness>;
}
