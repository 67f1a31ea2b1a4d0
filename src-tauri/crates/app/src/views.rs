//! What the two hosts are shown, and what they may change.

use lectern_types::{
    AboutMe, CanvasId, EdgeId, Error, Indexing, Limits, Manifest, Mode, ModelId, NodeId, Progress, RepoId, Secret,
    SecretId, SecretPurpose, Totals, TurnId,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Backup, Canvas, Courses, History, Learning, ModelView, Note, ProviderView, SearchSettings, Turn};

/// News for the window. All its state arrives this way, in order; commands only reply with ids and answers.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// Everything but the threads: first, and after each change.
    Workspace { workspace: Workspace },
    /// One repository moved on in its pull or its count.
    Repo { repo: Repo },
    /// A turn began, used a tool, began or ceased to wait, or ended.
    Turn { turn: Turn },
    /// The whole answer so far of a streaming turn.
    Answer { chat: NodeId, turn: TurnId, text: String },
    /// The courses and the inbox: first, and after each change.
    Courses { courses: Courses },
    /// The learner graph in brief: first, and after each change.
    Learning { learning: Learning },
    /// The daily backup could not be made.
    BackupFailed { error: Error },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Workspace {
    pub canvases: Vec<Canvas>,
    /// The open one. The viewport, the history, the nodes and the edges are its own.
    pub canvas: CanvasId,
    pub history: History,
    pub viewport: Option<Viewport>,
    /// The repositories of the canvas's nodes, and the global ones.
    pub repos: Vec<Repo>,
    pub chats: Vec<Chat>,
    pub notes: Vec<Note>,
    pub edges: Vec<Edge>,
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Viewport {
    pub x: f64,
    pub y: f64,
    pub zoom: f64,
}

/// A node and its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Placement {
    pub id: NodeId,
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Edge {
    pub id: EdgeId,
    /// A repository's node, or a note.
    pub source: NodeId,
    /// A chat or, from a note, another note.
    pub target: NodeId,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Repo {
    pub id: RepoId,
    /// Absent for a global repository that no node of the open canvas shows.
    pub node: Option<Placement>,
    /// Whether every chat can mention it.
    pub global: bool,
    pub alias: String,
    /// What its node was called before it was tracked, which still names it on this canvas.
    pub former_alias: Option<String>,
    /// A URL or a folder's path; empty on a new node.
    pub url: String,
    /// Whether it is a local folder, which is read as it stands at each send and has no branches.
    pub local: bool,
    /// The branch that was picked. Absent means the remote's default.
    pub branch: Option<String>,
    /// The remote's branches and its default, as of the last pull.
    pub branches: Vec<String>,
    pub default_branch: Option<String>,
    pub mode: Mode,
    pub always_resend: bool,
    pub auto_pull: bool,
    pub rules: String,
    pub state: RepoState,
    /// While pulling.
    pub progress: Option<Progress>,
    /// In the error state.
    pub error: Option<Error>,
    /// In the pulled state: why Auto Pull could not check the remote, so that the snapshot may be out of date.
    pub stale: Option<Error>,
    /// Whether it is reached over SSH, and so takes a key rather than a token.
    pub ssh: bool,
    /// Where its host adds an SSH key or makes a token, if that is known.
    pub credential_page: Option<String>,
    /// The last good snapshot, usable in every state. A local folder may have none of the first two.
    pub commit: Option<String>,
    pub pulled_branch: Option<String>,
    /// RFC 3339. Present exactly when there is a snapshot.
    pub pulled_at: Option<String>,
    /// Absent while the snapshot is being counted.
    pub totals: Option<Totals>,
    /// While it is being indexed for search. Nothing waits for that.
    pub indexing: Option<Indexing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum RepoState {
    Unpulled,
    Pulling,
    Pulled,
    Error,
}

/// One change to a repository.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "field", content = "value", rename_all = "snake_case")]
pub enum RepoEdit {
    /// Anything that a student may paste. Another repository starts over as unpulled.
    Url(String),
    Alias(String),
    /// Takes effect at the next pull. Absent means the remote's default.
    Branch(Option<String>),
    Mode(Mode),
    AlwaysResend(bool),
    AutoPull(bool),
    Rules(String),
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Chat {
    pub node: Placement,
    pub title: String,
    pub budget: Budget,
    /// Absent for the default.
    pub model: Option<ModelId>,
    pub instructions: String,
    pub about_me: AboutMe,
    pub branched_from: Option<NodeId>,
    /// The last turn of the thread that it shows.
    pub head: Option<TurnId>,
    pub turns: usize,
    /// How many of them wait for an answer to be pasted.
    pub awaited_answers: usize,
    /// The beginnings of the last message and of its answer.
    pub last_message: Option<String>,
    pub last_answer: Option<String>,
    pub streaming: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Budget {
    pub tokens: usize,
    /// The chat's own cap.
    pub cap: usize,
    pub default_cap: usize,
    /// The cap that one click would set, while the cap is what limits the budget.
    pub raise_to: Option<usize>,
    /// How `tokens` came about, in a sentence or two.
    pub explanation: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "field", content = "value", rename_all = "snake_case")]
pub enum ChatEdit {
    Title(String),
    /// Absent means the default.
    Cap(Option<usize>),
    /// Absent means the default.
    Model(Option<ModelId>),
    Instructions(String),
    AboutMe(AboutMe),
}

/// A prompt as one text, to paste into any chat.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PromptText {
    pub text: String,
    pub manifest: Manifest,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Settings {
    pub providers: Vec<ProviderView>,
    /// The models that the student has added, by provider.
    pub models: Vec<ModelView>,
    pub default_model: Option<ModelId>,
    pub trusted_hosts: Vec<String>,
    pub host_keys: Vec<HostKey>,
    pub credentials: Vec<Credential>,
    pub vault: VaultState,
    pub search: SearchSettings,
    pub limits: Limits,
    pub default_limits: Limits,
    /// How long a clone may go unused before it is removed; 0 for ever.
    pub unused_days: u32,
}

/// An SSH host key that the student has confirmed.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HostKey {
    pub host: String,
    pub fingerprint: String,
}

/// All that is ever shown of a secret.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Credential {
    pub id: SecretId,
    pub name: String,
    #[serde(flatten)]
    pub purpose: SecretPurpose,
    /// False for a token from a pasted URL that the vault has not taken yet. It works until the app closes.
    pub saved: bool,
}

/// `empty`: there is no vault yet. `keyring`: the OS keyring holds its key. Else it has a passphrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum VaultState {
    Empty,
    Keyring,
    Locked,
    Unlocked,
}

/// A private key's file, which the core reads, or its text.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "kebab-case")]
pub enum KeySource {
    File(String),
    Pasted(Secret),
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Storage {
    pub folder: String,
    /// Largest first.
    pub clones: Vec<CloneSize>,
    pub cache_bytes: usize,
    /// Of the sentence models that were downloaded, whole or in part.
    pub models_bytes: usize,
    pub database_bytes: usize,
    /// The daily ones and then the upgrades', each newest first.
    pub backups: Vec<Backup>,
    /// The folder in which damaged databases are kept, if any is.
    pub damaged: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Cleaned {
    pub freed_bytes: usize,
    pub kept: Vec<KeptClone>,
}

/// A clone that was not deleted, since it may be the last copy.
#[derive(Clone, Debug, Serialize, TS)]
pub struct KeptClone {
    pub repo: RepoId,
    pub alias: String,
    pub url: String,
    /// What came of asking its remote.
    pub why: Error,
}

/// What a student allows after a pull was refused: the host itself, or the SSH key that it showed.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum HostGrant {
    Trust { host: String },
    Key { host: String, fingerprint: String },
}

/// The limits to change. The others stay as they are, whoever has set them meanwhile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[ts(optional_fields)]
pub struct LimitsEdit {
    pub received_mib: Option<u32>,
    pub files: Option<u32>,
    pub depth: Option<u32>,
    pub file_mib: Option<u32>,
    pub stall_seconds: Option<u32>,
    pub unused_days: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CloneSize {
    pub repo: RepoId,
    pub alias: String,
    pub url: String,
    pub global: bool,
    /// No repository in sight has it: it waits for an undo, for cleanup, or may be the last copy.
    pub deleted: bool,
    pub bytes: usize,
    /// RFC 3339. Absent for a clone that the database does not know.
    pub used_at: Option<String>,
}

/// The two nodes that a pasted URL makes.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Started {
    pub repo: RepoId,
    pub chat: NodeId,
}
