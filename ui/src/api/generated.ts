// Generated from the Rust types by `make types`. Do not edit.

export type Commands = {
  open_canvas: { args: { canvas: CanvasId }, reply: null },
  add_canvas: { args: Record<string, never>, reply: CanvasId },
  duplicate_canvas: { args: { canvas: CanvasId }, reply: CanvasId },
  restore_canvas: { args: { canvas: CanvasId }, reply: null },
  rename_canvas: { args: { canvas: CanvasId, name: string }, reply: null },
  delete_canvas: { args: { canvas: CanvasId }, reply: null },
  deleted: { args: Record<string, never>, reply: Array<Deleted> },
  erase: { args: { canvas: CanvasId, node: NodeId | null }, reply: Erased },
  export_canvas: { args: { canvas: CanvasId, path: string }, reply: ExportedCanvas },
  import_canvas: { args: { path: string }, reply: ImportedCanvas },
  search_chats: { args: { query: string }, reply: ChatHits },
  start: { args: { url: string, at: Point }, reply: Started },
  paste_text: { args: { text: string, at: Point }, reply: Pasted },
  add_repo_node: { args: { at: Point }, reply: RepoId },
  add_chat_from: { args: { nodes: Array<NodeId>, at: Point }, reply: NodeId },
  course_chat: { args: { course: CourseId, open: NodeId | null, at: Point }, reply: NodeId },
  add_note_node: { args: { at: Point, text: string }, reply: NodeId },
  edit_note: { args: { note: NodeId, edit: NoteEdit }, reply: null },
  copy_nodes: { args: { nodes: Array<NodeId>, at: Point }, reply: Array<NodeId> },
  move_nodes: { args: { nodes: Array<Placement> }, reply: null },
  tidy_nodes: { args: { nodes: Array<Placement> }, reply: null },
  set_viewport: { args: { viewport: Viewport }, reply: null },
  delete_nodes: { args: { nodes: Array<NodeId> }, reply: null },
  restore_nodes: { args: { nodes: Array<NodeId> }, reply: null },
  joinable: { args: { node: NodeId }, reply: Joinable },
  attach: { args: { source: NodeId, target: NodeId }, reply: null },
  detach: { args: { edges: Array<EdgeId> }, reply: null },
  undo: { args: Record<string, never>, reply: Replayed },
  redo: { args: Record<string, never>, reply: Replayed },
  edit_chat: { args: { chat: NodeId, edit: ChatEdit }, reply: null },
  thread: { args: { chat: NodeId }, reply: Array<Turn> },
  outline: { args: { chat: NodeId }, reply: Array<TurnPlace> },
  turns: { args: { ids: Array<TurnId> }, reply: Array<Turn> },
  show_turn: { args: { chat: NodeId, turn: TurnId }, reply: null },
  choose_column: { args: { chat: NodeId, turn: TurnId }, reply: null },
  branch: { args: { chat: NodeId, turn: TurnId, quote: string | null }, reply: NodeId },
  export_chat_to: { args: { chat: NodeId, path: string }, reply: null },
  drafts: { args: { chat: NodeId }, reply: Array<Draft> },
  save_drafts: { args: { chat: NodeId, drafts: Array<Draft> }, reply: null },
  complete: { args: { chat: NodeId, text: string, cursor: number }, reply: Completion | null },
  preview: { args: { chat: NodeId, draft: Draft }, reply: Preview },
  inspect_draft: { args: { chat: NodeId, draft: Draft }, reply: Inspection },
  inspect_request: { args: { turn: TurnId, number: number }, reply: Inspection },
  send: { args: { chat: NodeId, draft: Draft }, reply: TurnId },
  compare: { args: { chat: NodeId, draft: Draft, models: Array<ModelId> }, reply: Array<TurnId> },
  copy_prompt: { args: { chat: NodeId, draft: Draft }, reply: PromptText },
  copy_follow_up: { args: { chat: NodeId, draft: Draft }, reply: PromptText },
  copy_turn: { args: { chat: NodeId, turn: TurnId }, reply: PromptText },
  paste_answer: { args: { chat: NodeId, turn: TurnId, answer: string }, reply: null },
  discard_turn: { args: { chat: NodeId, turn: TurnId }, reply: null },
  regenerate: { args: { chat: NodeId, turn: TurnId, model: ModelId | null }, reply: TurnId },
  stop: { args: { chat: NodeId }, reply: null },
  set_pinned: { args: { chat: NodeId, contents: Array<Content>, pinned: boolean }, reply: null },
  wanted_files: { args: { chat: NodeId, turn: TurnId, answer: string }, reply: Array<WantedFile> },
  citations: { args: { turn: TurnId, answer: string, streaming: boolean }, reply: Citations },
  sent_file: { args: { file: SentFile }, reply: Array<ListingRow> },
  thread_changes: { args: { chat: NodeId }, reply: Array<TurnChanges> },
  turn_changes: { args: { turn: TurnId }, reply: Array<ChangedFile> },
  file_diff: { args: { file: SentFile }, reply: FileDiff },
  add_global_repo: { args: { url: string, alias: string | null }, reply: RepoId },
  remove_repo: { args: { repo: RepoId }, reply: KeptClone | null },
  edit_repo: { args: { repo: RepoId, edit: RepoEdit }, reply: null },
  pull: { args: { repo: RepoId }, reply: boolean },
  cancel_pull: { args: { repo: RepoId }, reply: null },
  edit_and_pull: { args: { repo: RepoId, edit: RepoEdit }, reply: boolean },
  grant_and_pull: { args: { repo: RepoId, grant: HostGrant }, reply: boolean },
  trust_host: { args: { host: string }, reply: null },
  distrust_host: { args: { host: string }, reply: null },
  edit_limits: { args: { edit: LimitsEdit }, reply: null },
  preview_filter: { args: { repo: RepoId, rules: string, open: Array<string>, search: string }, reply: FilterPreview },
  tick: { args: { repo: RepoId, rules: string, path: string, include: boolean }, reply: string },
  search: { args: { chat: NodeId, query: string }, reply: SearchResults },
  install_search_model: { args: { model: SearchModel }, reply: null },
  cancel_search_model: { args: Record<string, never>, reply: null },
  remove_search_model: { args: Record<string, never>, reply: null },
  add_key: { args: { name: string, source: KeySource, passphrase: Secret | null }, reply: Credential },
  generate_key: { args: { name: string }, reply: Credential },
  add_token: { args: { name: string, host: string, user: string | null, token: Secret }, reply: Credential },
  remove_credential: { args: { credential: SecretId }, reply: Erased },
  unlock_vault: { args: { passphrase: Secret }, reply: null },
  reset_vault: { args: Record<string, never>, reply: Erased },
  forget_host_key: { args: { host: string }, reply: null },
  storage: { args: Record<string, never>, reply: Storage },
  clean_up: { args: Record<string, never>, reply: Cleaned },
  free_clone: { args: { repo: RepoId, force: boolean }, reply: KeptClone | null },
  relist_clone: { args: { repo: RepoId }, reply: string },
  sharing: { args: Record<string, never>, reply: Sharing },
  set_shared: { args: { item: Shareable, on: boolean }, reply: null },
  provider_presets: { args: Record<string, never>, reply: Array<ProviderPreset> },
  find_providers: { args: Record<string, never>, reply: Array<FoundProvider> },
  add_provider: { args: { kind: ProviderKind, draft: ProviderDraft }, reply: string },
  edit_provider: { args: { provider: string, draft: ProviderDraft }, reply: null },
  remove_provider: { args: { provider: string }, reply: Erased },
  list_models: { args: { provider: string }, reply: Array<ModelListing> },
  add_model: { args: { provider: string, name: string }, reply: ModelId },
  edit_model: { args: { model: ModelId, edits: Array<ModelEdit> }, reply: null },
  remove_model: { args: { model: ModelId }, reply: null },
  set_default_model: { args: { model: ModelId }, reply: null },
  test_model: { args: { model: ModelId | null }, reply: string },
  course_offer: { args: { repo: RepoId }, reply: CourseOffer | null },
  decline_course_offer: { args: { repo: RepoId }, reply: null },
  track_repo: { args: { repo: RepoId, membership: Membership }, reply: CourseId },
  track_url: { args: { url: string, membership: Membership }, reply: CourseId },
  syllabus_offer: { args: { path: string }, reply: SyllabusOffer },
  add_syllabus: { args: { path: string, code: string, name: string | null, replaces: RepoId | null }, reply: CourseId },
  untrack_repo: { args: { course: CourseId, repo: RepoId }, reply: null },
  edit_course: { args: { course: CourseId, edits: Array<CourseEdit> }, reply: null },
  remove_course: { args: { course: CourseId }, reply: null },
  restore_course: { args: { course: CourseId }, reply: null },
  sync_courses: { args: Record<string, never>, reply: null },
  edit_course_settings: { args: { edits: Array<CourseSettingsEdit> }, reply: null },
  set_background: { args: { on: boolean }, reply: null },
  course_documents: { args: { course: CourseId }, reply: Array<CourseDocument> },
  course_text: { args: { course: CourseId, repo: RepoId, path: string }, reply: CourseText },
  add_date: { args: { course: CourseId, kind: DateKind, date: DeadlineEdit }, reply: string },
  check_time: { args: { typed: string }, reply: string | null },
  edit_deadline: { args: { course: CourseId, deadline: string, change: DeadlineChange }, reply: null },
  tick_deadline: { args: { course: CourseId, deadline: string, done: boolean }, reply: null },
  tick_assignment: { args: { course: CourseId, assignment: string, done: boolean | null }, reply: null },
  export_calendar: { args: { course: CourseId | null, path: string }, reply: number },
  keep_calendar: { args: { course: CourseId | null, path: string | null }, reply: null },
  preview_feed: { args: { source: Secret, code: string | null }, reply: FeedPreview },
  follow_feed: { args: { source: Secret, choices: Array<FeedChoice> }, reply: Array<CourseId> },
  unfollow_feed: { args: { course: CourseId, feed: RepoId }, reply: null },
  date_gap: { args: { course: CourseId, gap: string, kind: DateKind | null, date: DeadlineEdit }, reply: string },
  dismiss_gap: { args: { course: CourseId, gap: string }, reply: null },
  reopen_gap: { args: { course: CourseId, gap: string }, reply: null },
  gap_prompt: { args: { course: CourseId }, reply: GapPrompt },
  ask_about_gaps: { args: { course: CourseId, prompt: string }, reply: GapAnswer },
  cancel_gap_reading: { args: { course: CourseId }, reply: null },
  paste_gap_answer: { args: { course: CourseId, prompt: string, answer: string }, reply: GapAnswer },
  confirm_proposal: { args: { course: CourseId, proposal: string }, reply: string },
  decline_proposal: { args: { course: CourseId, proposal: string }, reply: null },
  nudge_diff: { args: { nudge: string }, reply: Array<ListingRow> },
  mark_nudges_read: { args: { nudges: Array<string> }, reply: null },
  knowledge: { args: { filter: KnowledgeFilter }, reply: Knowledge },
  concept: { args: { concept: string }, reply: ConceptDetail | null },
  concepts: { args: { ids: Array<string> }, reply: Array<ConceptView> },
  correct_concept: { args: { concept: string, edits: Array<ConceptEdit> }, reply: EntryKey | null },
  undo_correction: { args: { entry: EntryKey }, reply: null },
  import_ledger: { args: { path: string }, reply: Imported },
  export_ledger: { args: { path: string }, reply: null },
  erase_ledger: { args: Record<string, never>, reply: Erased },
  set_tutor: { args: { chat: NodeId, on: boolean }, reply: null },
  start_lesson: { args: { plan: LessonPlan, at: Point }, reply: LessonStart },
  quiz: { args: { quiz: string }, reply: QuizView | null },
  answer_quiz: { args: { quiz: string, picked: number | null }, reply: QuizView },
  review: { args: { course: string | null }, reply: Review },
  repeat_question: { args: { course: string | null }, reply: string | null },
  readiness: { args: { course: CourseId, assignment: string }, reply: Readiness | null },
};

/**
 * When a request carries the overview of the student's courses and the learner block.
 */
export type AboutMe = "auto" | "on" | "off";

export type Activity = {
/**
 * The student's last two commits, the newest first.
 */
commits: Array<OwnCommit>,
/**
 * Of the work repositories' commits, most commits first.
 */
authors: Array<Author>,
/**
 * Whether the student has said which authors are theirs. Until then it is a guess.
 */
confirmed: boolean, };

export type AllCourses = {
/**
 * By code.
 */
courses: Array<Course>,
/**
 * Newest first.
 */
inbox: Array<Nudge>, settings: CourseSettings, background: InBackground, kept_calendars: Array<KeptCalendar>,
/**
 * Why the model wrote no summary, or not all, at the last sync. Those documents show their extracts.
 */
summary_problem: AppError | null, };

/**
 * A failure: its cause in plain words, and the next step where there is one.
 */
export type AppError = { code: Code, message: string,
/**
 * The next step, or empty.
 */
hint: string,
/**
 * The `host[:port]` to trust (`host-not-allowed`, `host-key-…`) or to add a credential for (`auth-failed`,
 * `repo-not-found`), where that could help.
 */
host?: string,
/**
 * With `host-key-unknown` and `host-key-changed`: the key that the server showed.
 */
fingerprint?: string,
/**
 * With a refusal that may pass: how long the server says to wait, if it does.
 */
wait_seconds?: number,
/**
 * With `context-overflow`.
 */
overflow?: Overflow, };

export type Assignment = { id: string, title: string, state: WorkState,
/**
 * False with neither a work repository nor a tick: `not-started` then only means that nothing is known.
 */
known: boolean,
/**
 * `done` rests on the student's own work and a deadline that has passed, and not on a tick.
 */
estimated: boolean, ticked: boolean | null,
/**
 * RFC 3339: its next deadline, or else its last.
 */
due: string | null,
/**
 * Absent while it is only named in a list of deadlines.
 */
document: CoursePlace | null,
/**
 * The first few files of the student's own in it, each as `alias/path`.
 */
files: Array<string>, };

export type Author = { name: string, email: string, commits: number, mine: boolean, };

export type Backup = { path: string,
/**
 * RFC 3339.
 */
made_at: string, bytes: number, };

export type Budget = { tokens: number,
/**
 * The chat's own cap.
 */
cap: number, default_cap: number,
/**
 * The cap that one click would set, while the cap is what limits the budget.
 */
raise_to: number | null,
/**
 * How `tokens` came about, in a sentence or two.
 */
explanation: string, };

export type Canvas = { id: CanvasId, name: string, };

export type CanvasId = string;

/**
 * Data that the window hands to the component of its kind.
 */
export type Card = { kind: string, data: unknown, };

export type ChangedFile = { file: SentFile, name: string, cited: boolean, removed: boolean, };

export type Chat = { node: Placement, title: string, budget: Budget,
/**
 * Absent for the default.
 */
model: ModelId | null, instructions: string, about_me: AboutMe,
/**
 * Whether the model may search and read for itself.
 */
explores: boolean, branched_from: NodeId | null,
/**
 * The last turn of the thread that it shows.
 */
head: TurnId | null, turns: number,
/**
 * How many of them wait for an answer to be pasted.
 */
awaited_answers: number,
/**
 * The beginnings of the last message and of its answer.
 */
last_message: string | null, last_answer: string | null, streaming: boolean, };

export type ChatEdit = { "field": "title", "value": string } | { "field": "cap", "value": number | null } | { "field": "model", "value": ModelId | null } | { "field": "instructions", "value": string } | { "field": "about_me", "value": AboutMe } | { "field": "explores", "value": boolean };

export type ChatHit = { canvas: Canvas, chat: NodeId, title: string, turn: TurnId, message: Snippet, answer: Snippet,
/**
 * RFC 3339.
 */
created_at: string, };

export type ChatHits = {
/**
 * Best first.
 */
hits: Array<ChatHit>,
/**
 * Whether further turns match.
 */
more: boolean, };

/**
 * A member of the working set, as it stands above the message box.
 */
export type Chip = { label: string, content: Content,
/**
 * Why it goes with the message, as a sentence.
 */
why: string,
/**
 * Whether only some of it goes.
 */
in_part: boolean, };

export type Citation = {
/**
 * The part of the answer that it stands for.
 */
from: number, to: number,
/**
 * `paxos.go:41-43`, `intro.pdf, page 4`; if it is unverified, `paxos.go was not sent`.
 */
label: string, quote: string | null,
/**
 * Why it is unverified, in a sentence.
 */
problem: string | null,
/**
 * Present if the file was sent, whether or not the quote is in it.
 */
file: SentFile | null,
/**
 * Where the quote stands, the likeliest place first.
 */
places: Array<CitedPlace>, };

/**
 * An answer's citations. Offsets are in UTF-16 units.
 */
export type Citations = { citations: Array<Citation>,
/**
 * How much of the answer to show: a streaming one may end in half a citation.
 */
settled: number, };

export type CitedPlace = { lines: LineRange,
/**
 * `lines 41-43`, or `page 4`.
 */
label: string, };

export type Cleaned = { freed_bytes: number, kept: Array<KeptClone>, };

/**
 * How one kind of MCP client is told to start the server.
 */
export type ClientSetup = { name: string,
/**
 * What to do with the text.
 */
advice: string, text: string, };

export type CloneSize = { repo: RepoId, alias: string, url: string, global: boolean,
/**
 * No listed repository has it: it waits for an undo, for cleanup, or may be the last copy.
 */
deleted: boolean, bytes: number,
/**
 * RFC 3339. Absent for a clone that the database does not know.
 */
used_at: string | null, };

/**
 * What went wrong. Scripts and the window branch on this, never on a message.
 */
export type Code = "invalid-url" | "host-not-allowed" | "host-key-unknown" | "host-key-changed" | "certificate" | "auth-failed" | "repo-not-found" | "branch-not-found" | "empty-repo" | "network" | "timeout" | "too-large" | "cancelled" | "invalid-key" | "key-passphrase-needed" | "passphrase-needed" | "vault-locked" | "vault-unreadable" | "name-taken" | "invalid-rule" | "invalid-alias" | "alias-taken" | "unknown-alias" | "not-pulled" | "file-not-found" | "file-excluded" | "file-changed" | "invalid-range" | "invalid-mention" | "message-too-long" | "no-model" | "model-unreachable" | "model-auth-failed" | "model-not-found" | "rate-limited" | "quota-spent" | "no-credit" | "overloaded" | "no-tools" | "blocked" | "context-overflow" | "stream-cut" | "model-failed" | "invalid-search-model" | "invalid-calendar" | "choice-needed" | "invalid-input" | "not-found" | "busy" | "data-too-new" | "data-damaged" | "storage" | "internal";

/**
 * What could follow the `@` at the cursor. Offsets count UTF-16 units.
 */
export type Completion = {
/**
 * The text that a suggestion replaces.
 */
from: number, to: number,
/**
 * Best first.
 */
suggestions: Array<Suggestion>,
/**
 * Why there are none.
 */
empty_reason: string | null,
/**
 * For a word such as `@learner`, which may be no mention at all. Such a list opens only while the word is typed.
 */
tentative: boolean, };

export type ConceptDetail = { concept: ConceptView, courses: Array<string>, sources: Array<ConceptSource>,
/**
 * RFC 3339: when the tutor proposed it.
 */
added: string | null,
/**
 * `YYYY-MM-DD`, today at the earliest: its next review.
 */
due: string | null,
/**
 * Newest first, like the corrections.
 */
evidence: Array<Evidence>, corrections: Array<CorrectionView>, requires: Array<ConceptView>, required_by: Array<ConceptView>, supported_by: Array<ConceptView>, supports: Array<ConceptView>, };

export type ConceptEdit = { "field": "statement", "value": string } | { "field": "kind", "value": ConceptKind } | { "field": "course", "value": string | null } | { "field": "state", "value": EvidenceKind } | { "field": "merge_into", "value": string } | { "field": "delete" } | { "field": "link", "value": { to: string, type: ConceptLinkType, } } | { "field": "unlink", "value": { to: string, type: ConceptLinkType, } } | { "field": "disregard", "value": { entry: EntryKey, kind: EvidenceKind, } };

export type ConceptKind = "truth" | "misconception";

export type ConceptLink = {
/**
 * The prerequisite, or what gives the support.
 */
from: string, to: string, type: ConceptLinkType, };

export type ConceptLinkType = "requires" | "supports";

/**
 * The passage that a statement was taken from.
 */
export type ConceptSource = {
/**
 * The id is valid only in this data folder. Elsewhere the alias identifies the repository.
 */
repo: RepoId | null, alias: string, path: string,
/**
 * With `quote`, present only if those words were found in the file.
 */
lines: LineRange | null, quote: string | null, };

export type ConceptState = "known" | "missed" | "dont-know" | "taught" | "candidate";

export type ConceptView = { id: string, statement: string, kind: ConceptKind, state: ConceptState, };

/**
 * A resolved mention. It names its repository by id, so it outlives a change of alias.
 */
export type Content = { repo: RepoId, target: Target, };

export type CorrectionView = { entry: EntryKey, text: string, };

export type Course = { id: CourseId, code: string,
/**
 * As the student or its syllabus gives it.
 */
name: string | null, color: CourseColor,
/**
 * `YYYY-MM-DD`: a day in week 1, if the student has given one.
 */
first_week: string | null,
/**
 * Such as `Europe/Oslo`: the clock that its documents' times are on.
 */
time_zone: string,
/**
 * Filter rules for the files that deadlines are taken from; empty for all.
 */
deadline_hints: string, pages_url: string | null, muted: boolean, repos: Array<CourseRepo>, feeds: Array<CourseFeed>, syncing: boolean,
/**
 * RFC 3339.
 */
synced_at: string | null,
/**
 * Earliest first, the dismissed among them.
 */
deadlines: Array<Deadline>,
/**
 * Earliest first.
 */
exams: Array<Deadline>,
/**
 * Why its dates may be incomplete: the gaps that are still open.
 */
gaps: Array<CourseGap>, dismissed_gaps: Array<CourseGap>,
/**
 * The dates that a model has read for its gaps, and that wait for the student.
 */
proposals: Array<DateProposal>,
/**
 * Whether a model is being asked for some.
 */
reading_gaps: boolean, progress: Array<Assignment>,
/**
 * Such as `3/7 finished · working on Raft · active Monday`.
 */
summary: string,
/**
 * Absent without a work repository that could be read: nothing is then known of the student's work.
 */
activity: Activity | null,
/**
 * The types that it has documents of.
 */
documents: Array<DocumentCount>,
/**
 * Changes whenever `course_documents` would reply differently.
 */
documents_version: string, };

export type CourseChoice = { id: CourseId, code: string,
/**
 * The aliases of the repositories whose files go with it.
 */
aliases: Array<string>, shared: boolean, };

export type CourseColor = "blue" | "orange" | "green" | "purple" | "pink" | "teal" | "yellow" | "red";

export type CourseDocument = { type: DocumentType, title: string,
/**
 * May be empty.
 */
summary: string,
/**
 * The model that wrote the summary; absent for an extract.
 */
summary_by: string | null, fields: Array<DocumentField>,
/**
 * RFC 3339: when a sync found it new or changed. Absent if it is as at the first.
 */
changed_at: string | null, repo: RepoId, alias: string, path: string,
/**
 * What to type in a chat to ask about it.
 */
mention: string,
/**
 * Its public page, if the course has a pages URL.
 */
url: string | null,
/**
 * It is a calendar that the course follows: `repo` is its id, `alias` its name, and it has no mention.
 */
calendar: boolean, };

export type CourseEdit = { "field": "code", "value": string } | { "field": "name", "value": string | null } | { "field": "color", "value": CourseColor } | { "field": "time_zone", "value": string } | { "field": "first_week", "value": string | null } | { "field": "deadline_hints", "value": string } | { "field": "pages_url", "value": string | null } | { "field": "muted", "value": boolean } | { "field": "authors", "value": Array<string> | null };

export type CourseFeed = { id: RepoId, name: string,
/**
 * Of its address, which is never shown.
 */
host: string | null, file: string | null, part: string | null,
/**
 * Its deadlines and exams.
 */
entries: number,
/**
 * RFC 3339: the last fetch that worked.
 */
fetched_at: string,
/**
 * Why the last fetch failed. The entries still stand.
 */
error: AppError | null, };

export type CourseGap = { id: string, kind: GapKind,
/**
 * A sentence.
 */
text: string,
/**
 * What lacks a date, if it is one piece of work or one exam.
 */
title: string | null, date_kind: DateKind,
/**
 * The id of the assignment that it is about.
 */
assignment: string | null, path: string | null, place: CoursePlace | null, line: number | null,
/**
 * Such as `line 7` or `page 3`.
 */
location: string | null,
/**
 * A next step, beside dating or dismissing it.
 */
hint: string | null,
/**
 * A model could close it by reading the course's documents.
 */
has_text: boolean, };

export type CourseId = string;

export type CourseOffer = {
/**
 * A guess, from the repository's address.
 */
code: string, role: CourseRole,
/**
 * Such as `7 assignments, 9 deadlines and a syllabus`.
 */
found: string, };

/**
 * A document of a course.
 */
export type CoursePlace = { repo: RepoId, alias: string, path: string,
/**
 * What to type in a chat to ask about it.
 */
mention: string,
/**
 * Its public page, if the course has a pages URL.
 */
url: string | null,
/**
 * It is a calendar that the course follows: `repo` is its id, `alias` its name, and it has no mention.
 */
calendar: boolean, };

export type CourseRepo = {
/**
 * A global repository.
 */
repo: RepoId, alias: string, role: CourseRole, label: string | null,
/**
 * The file's name, if it is Lectern's copy of a lone syllabus.
 */
copy_of: string | null,
/**
 * Whether it has been read at all.
 */
read: boolean,
/**
 * The folders that the course is read from; empty for the whole repository.
 */
folders: Array<string>,
/**
 * Why it could not be pulled or read the last time. What was read before still stands.
 */
error: AppError | null,
/**
 * Which of its pages could not be read. Each is a gap too.
 */
unread: AppError | null, };

/**
 * What a repository is to a course.
 */
export type CourseRole = "course-info" | "assignments" | "student-work" | "group-work";

export type CourseSettings = {
/**
 * No desktop notifications. The inbox still fills.
 */
muted: boolean,
/**
 * Notifications wait until these are over.
 */
quiet_hours: QuietHours | null,
/**
 * Lets the default model write documents' summaries.
 */
model_summaries: boolean, };

export type CourseSettingsEdit = { "field": "muted", "value": boolean } | { "field": "quiet_hours", "value": QuietHours | null } | { "field": "model_summaries", "value": boolean };

export type CourseText = { rows: Array<ListingRow>, repo: RepoId, alias: string, path: string,
/**
 * What to type in a chat to ask about it.
 */
mention: string,
/**
 * Its public page, if the course has a pages URL.
 */
url: string | null,
/**
 * It is a calendar that the course follows: `repo` is its id, `alias` its name, and it has no mention.
 */
calendar: boolean, };

/**
 * All that is ever shown of a secret.
 */
export type Credential = { id: SecretId, name: string,
/**
 * False for a token from a pasted URL that the vault has not taken yet. It works until the app closes.
 */
saved: boolean, } & ({ "kind": "ssh-key", algorithm: string, fingerprint: string, public: string, } | { "kind": "token", host: string, user: string | null,
/**
 * It was entered for an `http://` address, and so may travel unencrypted.
 */
plain_http: boolean, } | { "kind": "model-key", server: string, } | { "kind": "calendar", host: string, });

/**
 * The ways to recover from a damaged database. Starting afresh is always possible.
 */
export type Damage = {
/**
 * The newest that is sound.
 */
backup: Backup | null,
/**
 * Whether it can be opened as it is.
 */
partly_readable: boolean, };

export type DateKind = "deadline" | "exam";

/**
 * It is no date until the student confirms it.
 */
export type DateProposal = { id: string,
/**
 * The id of the gap that it would close.
 */
gap: string, kind: DateKind, title: string, date: string, time: string | null,
/**
 * The quote does not hold the day's number, so the model has worked it out.
 */
derived: boolean, source: DeadlineSource,
/**
 * A model's name, or `a pasted answer`.
 */
proposed_by: string, };

/**
 * A deadline or an exam.
 */
export type Deadline = {
/**
 * Stays the same when it moves, and when its file is renamed.
 */
id: string, kind: DateKind, title: string,
/**
 * `YYYY-MM-DD` and `HH:MM`, as written.
 */
date: string, time: string | null,
/**
 * The zone that its document states the time in, if it states one. Else the course's holds.
 */
zone: string | null,
/**
 * Present if `zone` does not settle the instant, as `IST` does not: the zone that `due` is worked out in.
 */
guessed_zone: string | null,
/**
 * RFC 3339. With no time of day, the end of that day.
 */
due: string, passed: boolean,
/**
 * The year, or the order of day and month, is worked out and not written.
 */
inferred: boolean,
/**
 * Its day is worked out from a week's number or a rule.
 */
derived: boolean,
/**
 * Its sources give different dates or times. The earliest is shown.
 */
disputed: boolean,
/**
 * Its date, time and title are the student's own.
 */
corrected: boolean,
/**
 * No document states it, so a reset deletes it.
 */
added: boolean,
/**
 * Where it came from, if the student confirmed a proposal: a model's name, or `a pasted answer`. Its source is the quote.
 */
proposed_by: string | null,
/**
 * The date that the student had given this work, if the documents have since given another.
 */
own_date_was: string | null,
/**
 * Only its title is the student's own. Its date follows the documents.
 */
retitled: boolean,
/**
 * The documents have changed it since the student corrected it.
 */
moved_since: boolean, dismissed: boolean,
/**
 * It is ticked, or its assignment is done.
 */
done: boolean,
/**
 * The id of the assignment that it belongs to.
 */
assignment: string | null,
/**
 * Earliest first.
 */
sources: Array<DeadlineSource>, };

export type DeadlineChange = { "kind": "correct", "value": DeadlineEdit | null } | { "kind": "amend", "value": { title: string | null, date: string | null, time: string | null, } } | { "kind": "dismiss", "value": boolean } | { "kind": "reset" };

export type DeadlineEdit = { title: string,
/**
 * `YYYY-MM-DD`, and a time such as `23:59` or `5 pm`, on the course's clock. A time that is left as it was keeps its zone.
 */
date: string, time: string | null, };

export type DeadlineSource = {
/**
 * Of the document's text.
 */
line: number,
/**
 * Such as `line 7` or `page 3`.
 */
location: string,
/**
 * The text of that line.
 */
quote: string, date: string, time: string | null, zone: string | null, repo: RepoId, alias: string, path: string,
/**
 * What to type in a chat to ask about it.
 */
mention: string,
/**
 * Its public page, if the course has a pages URL.
 */
url: string | null,
/**
 * It is a calendar that the course follows: `repo` is its id, `alias` its name, and it has no mention.
 */
calendar: boolean, };

/**
 * A canvas, or a chat or note on one, that can be brought back.
 */
export type Deleted = { canvas: Canvas, chat: NodeId | null, note: NodeId | null, name: string,
/**
 * RFC 3339.
 */
at: string, };

export type DocumentCount = { type: DocumentType, count: number, };

export type DocumentField = {
/**
 * Such as `team_size`.
 */
key: string, values: Array<FieldValue>, };

export type DocumentType = "assignment" | "syllabus" | "lecture-notes" | "project-spec" | "exam-info" | "general-info" | "other";

/**
 * A message in the composer, with the student's rulings on its broken mentions.
 */
export type Draft = { text: string,
/**
 * Mentions, as typed, whose files go in although the filter hides them.
 */
include_once: Array<string>,
/**
 * Mentions, as typed, that are sent as plain words.
 */
as_text: Array<string>,
/**
 * Whether the secrets in it go unmasked.
 */
as_typed?: boolean,
/**
 * What the student took out of the working set while writing it.
 */
removed?: Array<Content>,
/**
 * The turn whose message this is an edit of. Without one it follows the chat's last turn.
 */
replaces?: TurnId, };

export type Edge = { id: EdgeId,
/**
 * A repository's node, or a note.
 */
source: NodeId,
/**
 * A chat or, from a note, another note.
 */
target: NodeId, };

/**
 * An attachment of a repository node to a chat.
 */
export type EdgeId = string;

/**
 * Where an event or a correction stands in the ledger.
 */
export type EntryKey = { node: string,
/**
 * RFC 3339.
 */
at: string, };

export type Erased = {
/**
 * The folder in which damaged databases are kept, if any is. Nothing can be erased from those.
 */
may_remain_in: string | null, };

/**
 * All of the window's state arrives as events, in order; commands only reply with ids and answers.
 */
export type Event = { "kind": "workspace", workspace: Workspace, } | { "kind": "repo", repo: Repo, } | { "kind": "turn", turn: Turn, } | { "kind": "answer", chat: NodeId, turn: TurnId, text: string, } | { "kind": "step", turn: TurnId, index: number, step: Step, } | { "kind": "courses", courses: AllCourses, } | { "kind": "learning", learning: Learning, } | { "kind": "backup-failed", error: AppError, };

export type Evidence = { entry: EntryKey, kind: EvidenceKind,
/**
 * Absent for an imported event that does not say.
 */
via: EvidenceVia | null,
/**
 * Absent if that chat is gone.
 */
chat: NodeId | null, question: string | null, answer: string | null, };

export type EvidenceKind = "correct" | "missed" | "dont-know" | "taught";

/**
 * How an event came about.
 */
export type EvidenceVia = "tutor" | "practice" | "review" | "rehearsal" | "student";

export type ExportedCanvas = { nodes: number,
/**
 * How many secrets stand masked in the file.
 */
masked: number, };

export type FeedChoice = {
/**
 * The course, which is made if it is new.
 */
code: string,
/**
 * A part's name. Absent for the whole calendar.
 */
part: string | null, };

export type FeedCounts = { deadlines: number, exams: number,
/**
 * Lectures and the like, which are left out.
 */
others: number, };

export type FeedPart = {
/**
 * As the calendar writes it.
 */
name: string,
/**
 * That of the tracked course which it matches, or else a guess.
 */
code: string, course: CourseId | null, deadlines: number, exams: number,
/**
 * Lectures and the like, which are left out.
 */
others: number, };

export type FeedPreview = { name: string,
/**
 * The courses that it holds, by name. Empty if it names none.
 */
parts: Array<FeedPart>, whole: FeedCounts,
/**
 * The name of the part that matches the code, or of the only one.
 */
suggested: string | null, };

export type FieldValue = { text: string, line: number,
/**
 * Such as `line 7` or `page 3`.
 */
location: string, };

export type FileDiff = {
/**
 * What the rows do not show, or why there are none.
 */
note: string | null, rows: Array<ListingRow>, };

export type FileStatus = "whole" | "partial" | "omitted";

/**
 * What a set of rules would do to a repository.
 */
export type FilterPreview = {
/**
 * The rows to draw, in order: open folders' children, or the search's matches.
 */
rows: Array<TreeRow>,
/**
 * How many more files the search matches than the rows show.
 */
more_found: number, problems: Array<RuleProblem>, totals: Totals,
/**
 * Whether a file that no rule singles out is in.
 */
rest_included: boolean, };

/**
 * A fix for a broken mention.
 */
export type Fix = { "kind": "pull", repo: RepoId, } | { "kind": "attach", repo: RepoId, } | { "kind": "replace", text: string, } | { "kind": "include-once" } | { "kind": "send-as-text" };

export type Forecast = {
/**
 * The course's code, and its next exam's `YYYY-MM-DD`.
 */
course: string, date: string,
/**
 * From 0 to 1: the mean over the `answered` concepts, with no review before the exam.
 */
recall: number, answered: number, unasked: number,
/**
 * The few with the lowest recall.
 */
weakest: Array<Recalled>, };

/**
 * A server that is running on this computer.
 */
export type FoundProvider = { kind: ProviderKind, name: string, base_url: string, models: number, };

export type GapAnswer = {
/**
 * How many passed the check, and now wait among the course's proposals.
 */
proposed: number, rejected: Array<RejectedDate>, };

export type GapKind = "no-first-week" | "undated" | "skipped" | "to-be-announced" | "unplaced" | "elsewhere" | "unread" | "feed";

export type GapPrompt = {
/**
 * Names this text for this model. Nothing else is sent under it.
 */
id: string,
/**
 * The one message that is sent, or copied.
 */
text: string, manifest: Manifest,
/**
 * The default model's name and its server's address. Absent if there is none.
 */
model: string | null, server: string | null,
/**
 * How many it asks about.
 */
gaps: number,
/**
 * Sentences.
 */
left_out: Array<string>, };

/**
 * The labels of the edits that Undo and Redo would take up.
 */
export type History = { undo: string | null, redo: string | null, };

/**
 * What a student allows after a pull was refused: the host itself, or the SSH key that it showed.
 */
export type HostGrant = { "kind": "trust", host: string, } | { "kind": "key", host: string, fingerprint: string, };

/**
 * An SSH host key that the student has confirmed.
 */
export type HostKey = { host: string, fingerprint: string, };

/**
 * How many entries an import added.
 */
export type Imported = { nodes: number, edges: number, events: number, corrections: number, };

export type ImportedCanvas = { canvas: Canvas, repos: number, chats: number, notes: number, edges: number,
/**
 * What the file holds that could not be kept as it was.
 */
warnings: Array<string>, };

export type InBackground = { on: boolean,
/**
 * The student has a course, and has not answered yet.
 */
ask: boolean,
/**
 * Without one, closing the window still quits.
 */
has_tray: boolean, };

export type IndexPhase = "reading" | "embedding";

/**
 * How far a repository's index has come.
 */
export type Indexing = { phase: IndexPhase,
/**
 * Files while reading, passages while embedding.
 */
done: number, total: number, };

/**
 * The exact messages of a request, and their manifest.
 */
export type Inspection = { messages: Array<Message>,
/**
 * Each tool's definition.
 */
tools: Array<string>, manifest: Manifest, };

export type Installing = { model: SearchModel,
/**
 * In bytes. The total is 0 while it is unknown.
 */
done: number, total: number, };

/**
 * The nodes that a node could be newly joined to.
 */
export type Joinable = { sources: Array<NodeId>, targets: Array<NodeId>, };

/**
 * A file that is kept up to date with the export.
 */
export type KeptCalendar = {
/**
 * Absent for all courses.
 */
course: CourseId | null, path: string,
/**
 * RFC 3339.
 */
written_at: string,
/**
 * Why it is out of date.
 */
error: AppError | null, };

/**
 * A clone that was not deleted, since it may be the last copy.
 */
export type KeptClone = { repo: RepoId, alias: string, url: string,
/**
 * What came of asking its remote.
 */
why: AppError, };

/**
 * A private key's file, which the core reads, or its text.
 */
export type KeySource = { "kind": "file", "value": string } | { "kind": "pasted", "value": Secret };

export type Knowledge = {
/**
 * By statement. Of a large graph: the hotspots, their neighbours and the most recent.
 */
concepts: Array<ConceptView>, links: Array<ConceptLink>,
/**
 * How many concepts pass the filter.
 */
matching: number,
/**
 * Of those that pass the filter but for its state.
 */
states: Array<StateCount>,
/**
 * The codes of the courses that have any concept.
 */
courses: Array<string>, };

export type KnowledgeFilter = {
/**
 * A course's code.
 */
course: string | null, state: ConceptState | null,
/**
 * Words that a statement must all hold.
 */
search: string, };

export type LabelledContent = {
/**
 * Such as `labs/src/main.py`.
 */
label: string, content: Content, };

/**
 * The little that the window always holds. It asks for the rest when `version` changes.
 */
export type Learning = { version: string, concepts: number,
/**
 * How many concepts are due for review today.
 */
due: number,
/**
 * The chats that are in tutor mode.
 */
tutored: Array<NodeId>, };

/**
 * What a new chat with the tutor is for.
 */
export type LessonPlan = { "kind": "map", repo: RepoId, path: string, } | { "kind": "practice", course: CourseId, assignment: string, } | { "kind": "concept", concept: string, } | { "kind": "review", course: string | null, } | { "kind": "rehearsal", course: CourseId, assignment: string, };

export type LessonStart = { chat: NodeId,
/**
 * Why its first message could not be sent. The message is then the chat's draft.
 */
unsent: AppError | null, };

/**
 * What one pull may cost.
 */
export type Limits = {
/**
 * The bytes received, in MiB.
 */
received_mib: number, files: number,
/**
 * How deeply folders may nest.
 */
depth: number,
/**
 * A file that the server sends as changes to another, in MiB. Only such a file must be built in memory.
 */
file_mib: number,
/**
 * How long the server may make no progress.
 */
stall_seconds: number, };

/**
 * The limits to change. The others stay as they are, whoever has set them meanwhile.
 */
export type LimitsEdit = { received_mib?: number, files?: number, depth?: number, file_mib?: number, stall_seconds?: number, unused_days?: number, };

/**
 * Lines `first` to `last`, counted from 1, both included.
 */
export type LineRange = { first: number, last: number, };

export type ListingRow = { kind: ListingRowKind,
/**
 * Its line in the file as it was sent, and in the file now.
 */
sent: number | null, now: number | null, text: string,
/**
 * The part of an edited line that differs, in UTF-16 units.
 */
edit: [number, number] | null, };

export type ListingRowKind = "line" | "removed" | "added" | "gap";

/**
 * The account of one prompt: what went in, what was cut or left out, and why.
 */
export type Manifest = { usage: Usage,
/**
 * Every file that was asked for and passed the filter.
 */
files: Array<ManifestFile>,
/**
 * What Lectern added beside files: notes, the course overview, tool definitions and the like.
 */
sections: Array<ManifestSection>, notices: Array<Notice>, };

export type ManifestFile = { repo: RepoId, alias: string, path: string,
/**
 * The git blob id of the version that was read.
 */
blob: string, status: FileStatus,
/**
 * Why the file is not whole.
 */
reason: string | null, origin: Origin,
/**
 * The tokens that its block takes in the prompt.
 */
tokens: number,
/**
 * The lines that a partial file shows.
 */
lines: Array<LineRange>,
/**
 * For a partial document: the pages, slides or cells that its lines touch, in order.
 */
pages: Array<PageStart>,
/**
 * Why it went in, where Lectern chose it and the student did not.
 */
chosen: string | null,
/**
 * How many secrets are masked in what went in.
 */
masked: number, };

export type ManifestSection = { name: string,
/**
 * Which figure of the usage holds its tokens.
 */
place: PromptPart, status: FileStatus, tokens: number,
/**
 * Why it is not whole.
 */
reason: string | null, };

/**
 * A repository's part in a course.
 */
export type Membership = { code: string, role: CourseRole,
/**
 * For the two work roles, such as `Lab 3` or the group's name.
 */
label: string | null, };

/**
 * A mention in a message. Offsets count UTF-16 units.
 */
export type MentionMark = { from: number, to: number,
/**
 * As typed.
 */
text: string,
/**
 * The files it stands for, and their tokens before any cut.
 */
files: number, tokens: number,
/**
 * Why it stops the send.
 */
problem: AppError | null, fixes: Array<Fix>, };

/**
 * One message of a request to a model.
 */
export type Message = { role: Role, text: string,
/**
 * The tools that an assistant's message calls.
 */
tool_calls?: Array<ToolCall>,
/**
 * The call that a tool's message is the result of.
 */
call_id?: string, };

/**
 * What a repository node sends to a chat that it is attached to.
 */
export type Mode = "relevant-passages" | "mentions-only" | "all-files";

/**
 * One change to a model.
 */
export type ModelEdit = { "field": "window", "value": number | null } | { "field": "tools", "value": boolean };

/**
 * `provider/model`, such as `gemini/gemini-flash-latest`. The model's name may hold slashes of its own.
 */
export type ModelId = string;

/**
 * A model in a provider's list. What the provider does not say is absent.
 */
export type ModelListing = {
/**
 * The id that it has, or would have once added.
 */
id: ModelId, name: string, label: string, window: number | null, takes_tools: boolean | null, prices: Prices | null, };

export type ModelOffer = { model: SearchModel,
/**
 * Its name on the Hugging Face hub.
 */
repository: string, megabytes: number, downloaded: boolean, };

export type ModelView = { id: ModelId, label: string,
/**
 * Its name on its server.
 */
name: string,
/**
 * Its provider's name.
 */
provider: string, provider_id: string,
/**
 * In the model's own tokens.
 */
window: number, window_source: WindowSource,
/**
 * The provider's figure, which applies when the student gives none.
 */
listed_window: number | null,
/**
 * The most that a model on the student's own server could be loaded with.
 */
largest_window: number | null, takes_tools: boolean, prices: Prices | null,
/**
 * Whether it runs on this computer.
 */
local: boolean, };

/**
 * A node on a canvas. A chat is known by its node's id.
 */
export type NodeId = string;

export type Note = { node: Placement,
/**
 * Its first words.
 */
title: string,
/**
 * Markdown.
 */
text: string,
/**
 * As in JSON Canvas: `1` to `6`, or `#rrggbb`.
 */
color: string | null, width: number, height: number, };

export type NoteEdit = { "field": "text", "value": string } | { "field": "color", "value": string | null } | { "field": "frame", "value": { x: number, y: number, width: number, height: number, } };

/**
 * Something about a prompt that the student should know.
 */
export type Notice = { kind: NoticeKind, text: string, };

export type NoticeKind = "cut" | "history" | "stale" | "skipped" | "masked" | "masked-history" | "search" | "shortened" | "retried" | "only-new";

export type Nudge = { id: string, kind: NudgeKind,
/**
 * The course's code.
 */
course: string, course_id: CourseId,
/**
 * What it is about: an assignment, a deadline or a document.
 */
title: string,
/**
 * A sentence or two, such as `Lab 3 moved: Thu 20 Feb 23:59 → Thu 27 Feb 23:59.`
 */
text: string,
/**
 * RFC 3339.
 */
at: string, read: boolean,
/**
 * Absent if it has no document, or that is gone.
 */
place: CoursePlace | null, line: number | null,
/**
 * Such as `line 7` or `page 3`.
 */
location: string | null,
/**
 * The id of the assignment that it is about.
 */
assignment: string | null,
/**
 * Whether `nudge_diff` has rows.
 */
has_diff: boolean, };

export type NudgeKind = "new-assignment" | "deadline-changed" | "deadline-near" | "new-content";

/**
 * What brought a file into a prompt, the strongest claim on the budget first.
 */
export type Origin = "named" | "kept" | "folder" | "repository" | "attached" | "pinned" | "resent" | "retrieved";

/**
 * The figures that a server gave as it refused a prompt for its length, in the model's own tokens.
 */
export type Overflow = { window: number | null, prompt_tokens: number | null, };

export type OwnCommit = { alias: string, commit: string,
/**
 * RFC 3339.
 */
at: string, subject: string,
/**
 * The first few of `file_count`.
 */
files: Array<string>, file_count: number, };

/**
 * A page, slide or cell, and the line of its heading.
 */
export type PageStart = { page: number, line: number, };

/**
 * What pasted text became.
 */
export type Pasted = { "kind": "repo", started: Started, } | { "kind": "note", node: NodeId, };

/**
 * A node and its top left corner.
 */
export type Placement = { id: NodeId, x: number, y: number, };

export type Point = { x: number, y: number, };

/**
 * What a draft would send, leaving its broken mentions aside.
 */
export type Preview = { mentions: Array<MentionMark>,
/**
 * What will be masked in the message.
 */
secrets: Array<SecretMark>, usage: Usage, sections: Array<ManifestSection>, notices: Array<Notice>,
/**
 * Content of earlier turns that the model will not get this time.
 */
no_longer_sent: Array<LabelledContent>, pinned: Array<LabelledContent>,
/**
 * The working set, but for what the draft mentions and what is pinned.
 */
working_set: Array<Chip>,
/**
 * The files that the question retrieves, such as `labs/README.md`, best first.
 */
retrieved: Array<string>,
/**
 * Why the draft cannot be sent, other than a broken mention.
 */
error: AppError | null, };

/**
 * US dollars for a million tokens.
 */
export type Prices = { prompt: number, answer: number, };

/**
 * How far a pull has come.
 */
export type Progress = { phase: PullPhase,
/**
 * Objects (or files) done in this phase.
 */
done: number,
/**
 * Objects in this phase, or 0 while that is unknown.
 */
total: number,
/**
 * Bytes received so far.
 */
bytes: number, };

/**
 * Where a section stands in a prompt.
 */
export type PromptPart = "instructions" | "content";

/**
 * A prompt as one text, to paste into any chat.
 */
export type PromptText = { text: string, manifest: Manifest, };

export type ProviderDraft = {
/**
 * Empty for the usual address or, in an edit, the current one.
 */
address: string,
/**
 * Absent or empty to leave its key as it is.
 */
key: Secret | null,
/**
 * Whether to test the address and the key first, by listing the models.
 */
test: boolean, };

/**
 * Who serves a model, which decides how it is spoken to.
 */
export type ProviderKind = "gemini" | "openai" | "anthropic" | "openrouter" | "ollama" | "lmstudio" | "compatible";

/**
 * A kind of provider that can be added.
 */
export type ProviderPreset = { kind: ProviderKind, name: string,
/**
 * The provider's usual address.
 */
address: string | null,
/**
 * Where a key is made, for a provider that needs one.
 */
key_page: string | null,
/**
 * The environment variable that already holds its key.
 */
key_variable: string | null, };

export type ProviderView = { id: string, kind: ProviderKind, name: string, base_url: string,
/**
 * Its key in the vault.
 */
key: SecretId | null,
/**
 * The environment variable that holds its key, where one does. It overrides the vault's.
 */
key_variable: string | null, };

export type PullPhase = "connecting" | "receiving" | "resolving" | "reading";

/**
 * `HH:MM` on this computer's clock. They may run past midnight.
 */
export type QuietHours = { from: string, to: string, };

export type QuizResult = { kind: EvidenceKind,
/**
 * Positions among the options. Nothing is picked for "I don't know".
 */
picked: number | null, correct: number, explanation: string | null,
/**
 * As it stands now; absent if it has been deleted.
 */
concept: ConceptView | null,
/**
 * The message that asks the tutor to go on.
 */
follow_up: string, };

export type QuizView = {
/**
 * Markdown, like the options and the explanation.
 */
question: string, options: Array<string>,
/**
 * Present once it is answered. Until then even its concept would give the answer away.
 */
result: QuizResult | null, };

export type Readiness = {
/**
 * Such as `Rests on 2 ideas you missed, of 9.` Absent if no concept is tied to it, or it is done.
 */
text: string | null,
/**
 * Missed, not known, or misconceptions that have not been put right.
 */
weak: Array<ConceptView>, to_practise: number,
/**
 * Its document, while no concept has been taken from that.
 */
to_map: CoursePlace | null, can_rehearse: boolean, };

export type Recalled = { concept: ConceptView, recall: number, };

export type Recovery = "backup" | "afresh" | "as-it-is";

export type RejectedDate = { title: string,
/**
 * A sentence.
 */
why: string, };

export type Removed = { node: NodeId, name: string, };

/**
 * What an Undo or a Redo did. Both lists are empty if there was nothing to do.
 */
export type Replayed = { touched: Array<NodeId>, removed: Array<Removed>, };

export type Repo = { id: RepoId,
/**
 * Absent for a global repository that no node of the open canvas shows.
 */
node: Placement | null,
/**
 * Whether every chat can mention it.
 */
global: boolean, alias: string,
/**
 * What its node was called before it was tracked, which still names it on this canvas.
 */
former_alias: string | null,
/**
 * A URL or a folder's path; empty on a new node.
 */
url: string,
/**
 * Whether it is a local folder, which is read as it stands at each send and has no branches.
 */
local: boolean,
/**
 * The branch that was picked. Absent means the remote's default.
 */
branch: string | null,
/**
 * The remote's branches and its default, as of the last pull.
 */
branches: Array<string>, default_branch: string | null, mode: Mode, always_resend: boolean, auto_pull: boolean, rules: string, state: RepoState,
/**
 * While pulling.
 */
progress: Progress | null,
/**
 * In the error state.
 */
error: AppError | null,
/**
 * In the pulled state: why Auto Pull could not check the remote, so that the snapshot may be out of date.
 */
stale: AppError | null,
/**
 * Whether it is reached over SSH, and so takes a key rather than a token.
 */
ssh: boolean,
/**
 * Where its host adds an SSH key or makes a token, if that is known.
 */
credential_page: string | null,
/**
 * The last good snapshot, usable in every state. A local folder may have none of the first two.
 */
commit: string | null, pulled_branch: string | null,
/**
 * RFC 3339. Present exactly when there is a snapshot.
 */
pulled_at: string | null,
/**
 * Absent while the snapshot is being counted.
 */
totals: Totals | null,
/**
 * While it is being indexed for search. Nothing waits for that.
 */
indexing: Indexing | null, };

export type RepoChoice = { id: RepoId, alias: string, url: string,
/**
 * The name of its node's canvas. A global repository has none.
 */
canvas: string | null,
/**
 * Whether it was chosen itself.
 */
shared: boolean,
/**
 * The code of a shared course that it goes with, chosen or not.
 */
course: string | null, };

/**
 * One change to a repository.
 */
export type RepoEdit = { "field": "url", "value": string } | { "field": "alias", "value": string } | { "field": "branch", "value": string | null } | { "field": "mode", "value": Mode } | { "field": "always_resend", "value": boolean } | { "field": "auto_pull", "value": boolean } | { "field": "rules", "value": string } | { "field": "filter", "value": { rules: string, mode: Mode, } };

/**
 * A repository, and the name of its folder in `repos/`.
 */
export type RepoId = string;

export type RepoState = "unpulled" | "pulling" | "pulled" | "error";

/**
 * The tokens of one request, as the server counted them.
 */
export type ReportedUsage = {
/**
 * All of the prompt, cached or not.
 */
prompt_tokens: number, answer_tokens: number,
/**
 * Of the prompt's tokens: those read from the provider's cache, and those written to it at a price.
 */
cached_tokens: number, cache_write_tokens: number, };

export type Review = {
/**
 * The first of `due_count`: the missed, then the most likely to be forgotten.
 */
due: Array<ConceptView>, due_count: number,
/**
 * How many of them have an earlier question that can be asked again, which needs no model.
 */
repeatable: number,
/**
 * `YYYY-MM-DD`: the first later day on which something is due.
 */
next: string | null,
/**
 * For each course with an exam ahead and an answered concept, the earliest exam first.
 */
forecasts: Array<Forecast>, };

export type Role = "system" | "user" | "assistant" | "tool";

export type RowState = "in" | "out" | "mixed" | "never";

export type RuleProblem = {
/**
 * From 1.
 */
line: number, message: string,
/**
 * A fatal problem stops the rules from being saved; any other is a warning.
 */
fatal: boolean, };

export type SearchHit = { repo: RepoId, alias: string, path: string, start_line: number, end_line: number,
/**
 * As a student would say it: `lines 4-20`, `page 3`.
 */
place: string, text: string, why: string,
/**
 * The mention of this passage, or of its page.
 */
mention: string, };

/**
 * The sentence model that finds passages by their meaning.
 */
export type SearchModel = { "kind": "english" } | { "kind": "multilingual" } | { "kind": "folder", path: string, };

export type SearchResults = {
/**
 * Best first.
 */
hits: Array<SearchHit>,
/**
 * What the search had to do without.
 */
notices: Array<Notice>, };

export type SearchSettings = {
/**
 * Absent when only keywords are used.
 */
model: SearchModel | null, offers: Array<ModelOffer>,
/**
 * While a model is being downloaded or tried.
 */
installing: Installing | null, };

/**
 * A key, token or passphrase. It can be read in but neither printed nor serialised, and is wiped when dropped.
 */
export type Secret = string;

export type SecretId = string;

/**
 * A secret in a message. Offsets count UTF-16 units.
 */
export type SecretMark = { from: number, to: number,
/**
 * Such as `GitHub token`.
 */
kind: string, };

/**
 * A file in the request of one turn.
 */
export type SentFile = { turn: TurnId, repo: RepoId,
/**
 * As it was then.
 */
alias: string, path: string,
/**
 * Which lines, where only some were sent. They tell apart the results of tools that showed one file twice.
 */
lines: Array<LineRange>, };

export type Settings = { providers: Array<ProviderView>,
/**
 * The models that the student has added, by provider.
 */
models: Array<ModelView>, default_model: ModelId | null, trusted_hosts: Array<string>, host_keys: Array<HostKey>, credentials: Array<Credential>, vault: VaultState, search: SearchSettings, limits: Limits, default_limits: Limits,
/**
 * How long a clone may go unused before it is removed; 0 for ever.
 */
unused_days: number, };

export type Shareable = { "kind": "repo", repo: RepoId, } | { "kind": "course", course: CourseId, } | { "kind": "learner" };

/**
 * All that can be shared with other assistants, and what is.
 */
export type Sharing = { repos: Array<RepoChoice>, courses: Array<CourseChoice>, learner: boolean,
/**
 * Empty if the `lectern` command is not installed.
 */
clients: Array<ClientSetup>, };

export type Snippet = { text: string,
/**
 * Where the words that matched stand, in UTF-16 units.
 */
marks: Array<[number, number]>, };

/**
 * The two nodes that a pasted URL makes.
 */
export type Started = { repo: RepoId, chat: NodeId, };

export type StateCount = { state: ConceptState, count: number, };

export type Step = { kind: StepKind,
/**
 * Where in the answer it stands, in UTF-16 units.
 */
at: number, label: string,
/**
 * The tool's name and arguments. Beside a card this and the result are empty, since they may give its answer away.
 */
call: string,
/**
 * The tool's result, or the reasoning.
 */
result: string, failed: boolean, card: Card | null, };

export type StepKind = "reasoning" | "running" | "done";

export type Storage = { folder: string,
/**
 * Largest first.
 */
clones: Array<CloneSize>, cache_bytes: number,
/**
 * Of the sentence models that were downloaded, whole or in part.
 */
models_bytes: number, database_bytes: number,
/**
 * The daily ones and then the upgrades', each newest first.
 */
backups: Array<Backup>,
/**
 * The folder in which damaged databases are kept, if any is.
 */
damaged: string | null, };

export type Suggestion = { kind: SuggestionKind, label: string,
/**
 * The places in `label` that match what was typed.
 */
matched: Array<number>,
/**
 * The whole mention, quoted where it must be, with the space or colon that follows it.
 */
insert: string,
/**
 * Whether the list should open again after this one is taken.
 */
more: boolean,
/**
 * Absent while the repository is still being counted, or is not pulled.
 */
tokens: number | null, };

export type SuggestionKind = "alias" | "everything" | "folder" | "file" | "definition" | "changes";

/**
 * What a file would make, for the student to confirm.
 */
export type SyllabusOffer = { file: string,
/**
 * Guesses, from its opening and its name.
 */
code: string, name: string | null,
/**
 * Such as `9 deadlines and 1 exam`.
 */
found: string,
/**
 * The course that has this code already.
 */
course: CourseId | null,
/**
 * That course's copy of which it is a newer version, going by its name or by most of their dates' titles.
 */
replaces: RepoId | null,
/**
 * Otherwise that course's only copy, which the student may still choose to replace.
 */
could_replace: RepoId | null, };

/**
 * A part of a repository, spelled as the snapshot spells it.
 */
export type Target = { "kind": "repository" } | { "kind": "folder", path: string, } | { "kind": "glob", pattern: string, } | { "kind": "file", path: string, lines: LineRange | null,
/**
 * Or slides, or cells.
 */
pages?: LineRange, } | { "kind": "definition", path: string, name: string, } | { "kind": "diff", path: string, folder: boolean, } | { "kind": "changes", path: string, folder: boolean, };

export type ToolCall = {
/**
 * Never empty: where the provider gives none, one is made up.
 */
id: string, name: string,
/**
 * An object or, where the model wrote anything else, a string of what it wrote.
 */
arguments: unknown, };

/**
 * The files that pass a filter.
 */
export type Totals = { files: number, tokens: number,
/**
 * All the snapshot's files, in or out.
 */
all_files: number, };

export type TreeRow = { path: string, name: string, depth: number, folder: boolean,
/**
 * Whether a folder's children follow it.
 */
open: boolean, state: RowState,
/**
 * The rule or default that decided it.
 */
reason: string,
/**
 * The deciding rule's line, from 1.
 */
rule_line: number | null,
/**
 * The tokens that are in; for a row that is out, those it holds. Absent for what has not been read.
 */
tokens: number | null, bytes: number,
/**
 * The files at or below this row, and how many of them are in.
 */
files: number, included: number, };

/**
 * A message and its answer.
 */
export type Turn = { id: TurnId,
/**
 * The chat that made it. That chat's branches show it too.
 */
chat: NodeId, parent: TurnId | null, message: string,
/**
 * Where the message's mentions stand, in UTF-16 units.
 */
mentions: Array<[number, number]>, answer: string, steps: Array<Step>, status: TurnStatus, waiting: Waiting | null, error: AppError | null, model: string,
/**
 * Absent for a pasted answer.
 */
model_id: ModelId | null, side_by_side: boolean, requests: number,
/**
 * Of the last request.
 */
usage: Usage, notices: Array<Notice>,
/**
 * Of all requests. The cost is in US dollars.
 */
reported: ReportedUsage | null, cost: number | null,
/**
 * RFC 3339.
 */
created_at: string, };

/**
 * A turn whose answer used files that have changed since.
 */
export type TurnChanges = { turn: TurnId, summary: string,
/**
 * The first few of `count`.
 */
files: Array<ChangedFile>, count: number, };

export type TurnId = string;

/**
 * A turn of the thread that a chat shows.
 */
export type TurnPlace = { turn: TurnId,
/**
 * It and the other tries at it, oldest first. A comparison counts as one.
 */
versions: Array<TurnId>,
/**
 * The turns of its comparison, or it alone.
 */
columns: Array<TurnId>,
/**
 * Whether it comes from the chat that this one was branched or copied from.
 */
inherited: boolean, };

export type TurnStatus = "streaming" | "done" | "cut-off" | "stopped" | "failed" | "interrupted" | "awaiting-answer";

/**
 * A prompt's o200k tokens by kind. The four kinds add up to `total`.
 */
export type Usage = { instructions: number, history: number, content: number, message: number, total: number,
/**
 * Absent when there is no limit.
 */
budget: number | null,
/**
 * The files that went in, whole or in part.
 */
files: number, };

/**
 * `empty`: there is no vault yet. `keyring`: the OS keyring holds its key. Else it has a passphrase.
 */
export type VaultState = "empty" | "keyring" | "locked" | "unlocked";

export type Viewport = { x: number, y: number, zoom: number, };

/**
 * A pause before a refused request is sent again.
 */
export type Waiting = {
/**
 * RFC 3339.
 */
until: string, reason: string, };

export type WantedFile = {
/**
 * Such as `labs/src/main.py`.
 */
label: string,
/**
 * What sends it, in a message.
 */
mention: string, };

/**
 * Where the figure for a window comes from. `overflow`: the server refused a prompt that should have fitted.
 */
export type WindowSource = "provider" | "student" | "overflow" | "assumed";

export type WorkState = "not-started" | "in-progress" | "done";

export type Workspace = { canvases: Array<Canvas>,
/**
 * The open one. The viewport, the history, the nodes and the edges are its own.
 */
canvas: CanvasId, history: History, viewport: Viewport | null,
/**
 * The repositories of the canvas's nodes, and the global ones.
 */
repos: Array<Repo>, chats: Array<Chat>, notes: Array<Note>, edges: Array<Edge>, settings: Settings, };
