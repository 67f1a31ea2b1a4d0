// Generated from the Rust types by `make types`. Do not edit.

export type Commands = {
  /** Makes a repository node at `at` and a chat beside it, attaches the two and starts the pull. */
  start: { args: { url: string, at: Point }, reply: Started },
  /** Adds an unpulled node with no URL yet. */
  add_repo_node: { args: { at: Point }, reply: RepoId },
  add_chat_node: { args: { at: Point }, reply: NodeId },
  move_nodes: { args: { nodes: Array<Placement> }, reply: null },
  set_viewport: { args: { viewport: Viewport }, reply: null },
  delete_node: { args: { node: NodeId }, reply: null },
  /** Undoes `delete_node`, with the node's attachments and thread. */
  restore_node: { args: { node: NodeId }, reply: null },
  attach: { args: { source: NodeId, target: NodeId }, reply: null },
  detach: { args: { edge: EdgeId }, reply: null },
  /** Adds a global repository and starts its pull. Without an alias, one is taken from the URL. */
  add_global_repo: { args: { url: string, alias: string | null }, reply: RepoId },
  /** Removes a global repository and its clone. */
  remove_repo: { args: { repo: RepoId }, reply: null },
  edit_repo: { args: { repo: RepoId, edit: RepoEdit }, reply: null },
  /** Replies when the pull has ended (or the one that was under way): true if it succeeded. Progress and any error arrive as the repository's state. */
  pull: { args: { repo: RepoId }, reply: boolean },
  cancel_pull: { args: { repo: RepoId }, reply: null },
  trust_host: { args: { host: string }, reply: null },
  distrust_host: { args: { host: string }, reply: null },
  /** Saves nothing. `open` lists the open folders; a `search` shows the matching files in their folders instead. */
  preview_filter: { args: { repo: RepoId, rules: string, open: Array<string>, search: string }, reply: FilterPreview },
  /** The rules after a file or folder is ticked in or out. Saves nothing. */
  tick: { args: { repo: RepoId, rules: string, path: string, include: boolean }, reply: string },
  edit_chat: { args: { chat: NodeId, edit: ChatEdit }, reply: null },
  /** The chat's turns, oldest first. */
  thread: { args: { chat: NodeId }, reply: Array<Turn> },
  /** Absent when the cursor (in UTF-16 units) is not in a mention. */
  complete: { args: { chat: NodeId, text: string, cursor: number }, reply: Completion | null },
  preview: { args: { chat: NodeId, draft: Draft }, reply: Preview },
  inspect_draft: { args: { chat: NodeId, draft: Draft }, reply: Inspection },
  inspect_turn: { args: { turn: TurnId }, reply: Inspection },
  /** Needs no model. */
  prompt_text: { args: { chat: NodeId, draft: Draft }, reply: PromptText },
  /** Replies once the turn is stored; the answer arrives as events. On failure nothing is stored. */
  send: { args: { chat: NodeId, draft: Draft }, reply: TurnId },
  /** Sends the chat's last message again, in place of its last turn. */
  retry: { args: { chat: NodeId }, reply: TurnId },
  stop: { args: { chat: NodeId }, reply: null },
  pin: { args: { chat: NodeId, contents: Array<Content> }, reply: null },
  unpin: { args: { chat: NodeId, contents: Array<Content> }, reply: null },
  /** Checks the citations in `answer`, which is a turn's answer so far, against what was sent. */
  citations: { args: { turn: TurnId, answer: string, streaming: boolean }, reply: Citations },
  /** Needs neither the clone nor the cache. */
  sent_file: { args: { file: SentFile }, reply: Array<ListingRow> },
  /** The turns whose answers used files that have changed since. Reads no file. */
  thread_changes: { args: { chat: NodeId }, reply: Array<TurnChanges> },
  /** All such files of one turn, the cited first. */
  turn_changes: { args: { turn: TurnId }, reply: Array<ChangedFile> },
  file_diff: { args: { file: SentFile }, reply: FileDiff },
  /** In the repositories that the chat can mention, with as much of their index as there is. */
  search: { args: { chat: NodeId, query: string }, reply: SearchResults },
  /** Downloads the model if it needs that, tries it, and uses it from then on. Progress arrives in the settings. */
  install_search_model: { args: { model: SearchModel }, reply: null },
  cancel_search_model: { args: Record<string, never>, reply: null },
  /** Goes back to keywords alone, and deletes the models that were downloaded. */
  remove_search_model: { args: Record<string, never>, reply: null },
  set_model: { args: { model: ModelSettings | null }, reply: null },
  set_limits: { args: { limits: Limits }, reply: null },
  /** This and the three below may wait for the OS keyring. They fail with `passphrase-needed` where there is none, and with `vault-locked`; call `unlock_vault` and try again. An empty name is made up. */
  add_key: { args: { name: string, source: KeySource, passphrase: Secret | null }, reply: Credential },
  generate_key: { args: { name: string }, reply: Credential },
  add_token: { args: { name: string, host: string, user: string | null, token: Secret }, reply: Credential },
  set_model_key: { args: { base_url: string, key: Secret }, reply: null },
  remove_credential: { args: { credential: SecretId }, reply: null },
  /** Unlocks a vault that has a passphrase or, where there is no vault yet, makes one with this passphrase. */
  unlock_vault: { args: { passphrase: Secret }, reply: null },
  /** Erases every secret. */
  reset_vault: { args: Record<string, never>, reply: null },
  confirm_host_key: { args: { host: string, fingerprint: string }, reply: null },
  forget_host_key: { args: { host: string }, reply: null },
  storage: { args: Record<string, never>, reply: Storage },
  /** Replies with the bytes that were freed. */
  clean_up: { args: Record<string, never>, reply: number },
  /** Deletes a clone now. Its repository goes back to unpulled and keeps its settings. */
  free_clone: { args: { repo: RepoId }, reply: null },
  set_unused_days: { args: { days: number }, reply: null },
};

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
fingerprint?: string, };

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

export type ChangedFile = { file: SentFile, name: string, cited: boolean, removed: boolean, };

export type Chat = { node: Placement, title: string, budget: Budget, turns: number,
/**
 * The beginnings of the last message and of its answer.
 */
last_message: string | null, last_answer: string | null, streaming: boolean, };

export type ChatEdit = { "field": "title", "value": string } | { "field": "cap", "value": number | null };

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

export type CloneSize = { repo: RepoId, alias: string, url: string, global: boolean,
/**
 * Its node was deleted, and the clone is kept for a day in case that is undone.
 */
deleted: boolean, bytes: number,
/**
 * RFC 3339.
 */
used_at: string, };

/**
 * What went wrong. Scripts and the window branch on this, never on a message.
 */
export type Code = "invalid-url" | "host-not-allowed" | "host-key-unknown" | "host-key-changed" | "certificate" | "auth-failed" | "repo-not-found" | "branch-not-found" | "empty-repo" | "network" | "timeout" | "too-large" | "cancelled" | "invalid-key" | "key-passphrase-needed" | "passphrase-needed" | "vault-locked" | "vault-unreadable" | "name-taken" | "invalid-rule" | "invalid-alias" | "alias-taken" | "unknown-alias" | "not-pulled" | "file-not-found" | "file-excluded" | "file-changed" | "invalid-range" | "invalid-mention" | "message-too-long" | "no-model" | "model-unreachable" | "model-auth-failed" | "model-not-found" | "rate-limited" | "context-overflow" | "stream-cut" | "model-failed" | "invalid-search-model" | "invalid-input" | "not-found" | "busy" | "data-too-new" | "storage" | "internal";

/**
 * What could follow the `@git:` at the cursor. Offsets count UTF-16 units.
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
empty_reason: string | null, };

/**
 * A resolved mention. It names its repository by id, so it outlives a change of alias.
 */
export type Content = { repo: RepoId, target: Target, };

/**
 * All that is ever shown of a secret.
 */
export type Credential = { id: SecretId, name: string,
/**
 * False for a token from a pasted URL that the vault has not taken yet. It works until the app closes.
 */
saved: boolean, } & ({ "kind": "ssh-key", algorithm: string, fingerprint: string, public: string, } | { "kind": "token", host: string, user: string | null, } | { "kind": "model-key", server: string, });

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
as_text: Array<string>, };

export type Edge = { id: EdgeId,
/**
 * The repository's node.
 */
source: NodeId,
/**
 * The chat.
 */
target: NodeId, };

/**
 * An attachment of a repository node to a chat.
 */
export type EdgeId = string;

/**
 * News for the window. All its state arrives this way, in order; commands only reply with ids and answers.
 */
export type Event = { "kind": "workspace", workspace: Workspace, } | { "kind": "repo", repo: Repo, } | { "kind": "turn", turn: Turn, } | { "kind": "answer", chat: NodeId, turn: TurnId, text: string, };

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
rows: Array<TreeRow>, problems: Array<RuleProblem>, totals: Totals,
/**
 * Whether a file that no rule singles out is in.
 */
rest_included: boolean, };

/**
 * A way on from a broken mention.
 */
export type Fix = { "kind": "pull", repo: RepoId, } | { "kind": "attach", repo: RepoId, } | { "kind": "replace", text: string, } | { "kind": "include-once" } | { "kind": "send-as-text" };

/**
 * An SSH host key that the student has confirmed.
 */
export type HostKey = { host: string, fingerprint: string, };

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
export type Inspection = { messages: Array<Message>, manifest: Manifest, };

export type Installing = { model: SearchModel,
/**
 * In bytes. The total is 0 while it is unknown.
 */
done: number, total: number, };

/**
 * A private key's file, which the core reads, or its text.
 */
export type KeySource = { "kind": "file", "value": string } | { "kind": "pasted", "value": Secret };

export type LabelledContent = {
/**
 * Such as `labs/src/main.py`.
 */
label: string, content: Content, };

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
 * A single file, in MiB.
 */
file_mib: number,
/**
 * How long the server may make no progress.
 */
stall_seconds: number, };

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
files: Array<ManifestFile>, notices: Array<Notice>, };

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
export type Message = { role: Role, text: string, };

/**
 * What a repository node sends to a chat that it is attached to.
 */
export type Mode = "relevant-passages" | "mentions-only" | "all-files";

export type ModelOffer = { model: SearchModel,
/**
 * Its name on the Hugging Face hub.
 */
repository: string, megabytes: number, downloaded: boolean, };

/**
 * A model on an OpenAI-compatible server.
 */
export type ModelSettings = {
/**
 * The address before `/chat/completions`, such as `http://localhost:8080/v1`.
 */
base_url: string, model: string,
/**
 * The context window, in the model's own tokens.
 */
window: number, };

/**
 * A node on a canvas. A chat is known by its node's id.
 */
export type NodeId = string;

/**
 * Something about a prompt that the student should know.
 */
export type Notice = { kind: NoticeKind, text: string, };

export type NoticeKind = "cut" | "history" | "stale" | "skipped" | "masked" | "search";

/**
 * What brought a file into a prompt, the strongest claim on the budget first.
 */
export type Origin = "named" | "folder" | "repository" | "attached" | "pinned" | "resent" | "retrieved";

/**
 * A page, slide or cell, and the line of its heading.
 */
export type PageStart = { page: number, line: number, };

/**
 * A node and its top left corner.
 */
export type Placement = { id: NodeId, x: number, y: number, };

export type Point = { x: number, y: number, };

/**
 * What a draft would send, leaving its broken mentions aside.
 */
export type Preview = { mentions: Array<MentionMark>, usage: Usage, notices: Array<Notice>,
/**
 * Content of earlier turns that the model will not get this time.
 */
no_longer_sent: Array<LabelledContent>, pinned: Array<LabelledContent>,
/**
 * The files that the question retrieves, such as `labs/README.md`, best first.
 */
retrieved: Array<string>,
/**
 * Why the draft cannot be sent, other than a broken mention.
 */
error: AppError | null, };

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
 * A prompt as one text, to paste into any chat.
 */
export type PromptText = { text: string, manifest: Manifest, };

export type PullPhase = "connecting" | "receiving" | "resolving" | "reading";

export type Repo = { id: RepoId,
/**
 * Absent for a global repository.
 */
node: Placement | null, alias: string,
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

/**
 * One change to a repository.
 */
export type RepoEdit = { "field": "url", "value": string } | { "field": "alias", "value": string } | { "field": "branch", "value": string | null } | { "field": "mode", "value": Mode } | { "field": "always_resend", "value": boolean } | { "field": "auto_pull", "value": boolean } | { "field": "rules", "value": string };

/**
 * A repository, and the name of its folder in `repos/`.
 */
export type RepoId = string;

export type RepoState = "unpulled" | "pulling" | "pulled" | "error";

/**
 * The tokens of one request, as the server counted them.
 */
export type ReportedUsage = { prompt_tokens: number, answer_tokens: number, };

export type Role = "system" | "user" | "assistant";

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
 * A file in the request of one turn.
 */
export type SentFile = { turn: TurnId, repo: RepoId,
/**
 * As it was then.
 */
alias: string, path: string, };

export type Settings = { model: ModelSettings | null,
/**
 * The environment variable that holds the model's key, where one does.
 */
key_variable: string | null, trusted_hosts: Array<string>, host_keys: Array<HostKey>, credentials: Array<Credential>,
/**
 * The stored key of the model's server. One from the environment goes before it.
 */
model_key: SecretId | null, vault: VaultState, search: SearchSettings, limits: Limits, default_limits: Limits,
/**
 * How long a clone may go unused before it is removed; 0 for ever.
 */
unused_days: number, };

/**
 * The two nodes that a pasted URL makes.
 */
export type Started = { repo: RepoId, chat: NodeId, };

export type Storage = { folder: string,
/**
 * Largest first.
 */
clones: Array<CloneSize>, cache_bytes: number,
/**
 * Of the sentence models that were downloaded, whole or in part.
 */
models_bytes: number, database_bytes: number, };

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

export type SuggestionKind = "alias" | "everything" | "folder" | "file";

/**
 * A part of a repository, spelled as the snapshot spells it.
 */
export type Target = { "kind": "repository" } | { "kind": "folder", path: string, } | { "kind": "glob", pattern: string, } | { "kind": "file", path: string, lines: LineRange | null,
/**
 * Or slides, or cells.
 */
pages?: LineRange, };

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
export type Turn = { id: TurnId, chat: NodeId, parent: TurnId | null, message: string,
/**
 * Where the message's mentions stand, in UTF-16 units.
 */
mentions: Array<[number, number]>, answer: string, status: TurnStatus, error: AppError | null, model: string, usage: Usage, reported: ReportedUsage | null, notices: Array<Notice>,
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

export type TurnStatus = "streaming" | "done" | "cut-off" | "stopped" | "failed" | "interrupted";

/**
 * A prompt's o200k tokens by section. The four sections add up to `total`.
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

export type Workspace = { viewport: Viewport | null,
/**
 * The repositories of the canvas's nodes, and the global ones.
 */
repos: Array<Repo>, chats: Array<Chat>, edges: Array<Edge>, settings: Settings, };
