//! What the two hosts are shown of repositories, and what they may change.

use lectern_types::{Error, Indexing, Mode, Progress, RepoId, SearchModel, Totals};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::backups::Backup;
use crate::nodes::Placement;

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
    /// What the filter dialog sets, as one step of Undo.
    Filter {
        rules: String,
        mode: Mode,
    },
}

/// An SSH host key that the student has confirmed.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HostKey {
    pub host: String,
    pub fingerprint: String,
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
    /// No listed repository has it: it waits for an undo, for cleanup, or may be the last copy.
    pub deleted: bool,
    pub bytes: usize,
    /// RFC 3339. Absent for a clone that the database does not know.
    pub used_at: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SearchSettings {
    /// Absent when only keywords are used.
    pub model: Option<SearchModel>,
    pub offers: Vec<ModelOffer>,
    /// While a model is being downloaded or tried.
    pub installing: Option<Installing>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ModelOffer {
    pub model: SearchModel,
    /// Its name on the Hugging Face hub.
    pub repository: String,
    pub megabytes: usize,
    pub downloaded: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Installing {
    pub model: SearchModel,
    /// In bytes. The total is 0 while it is unknown.
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct PullReport {
    /// A local folder may have none.
    pub commit: Option<String>,
    pub changed: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FileVerdict {
    pub path: String,
    pub included: bool,
    /// The rule or default that decided it.
    pub reason: String,
    /// Absent for a file that is out.
    pub tokens: Option<usize>,
}
