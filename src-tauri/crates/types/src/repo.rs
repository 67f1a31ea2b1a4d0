use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a repository node sends to a chat that it is attached to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// The passages that answer each question which does not mention it.
    #[default]
    RelevantPassages,
    MentionsOnly,
    AllFiles,
}

/// How far a pull has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Progress {
    pub phase: PullPhase,
    /// Objects (or files) done in this phase.
    pub done: usize,
    /// Objects in this phase, or 0 while that is unknown.
    pub total: usize,
    /// Bytes received so far.
    pub bytes: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum PullPhase {
    #[default]
    Connecting,
    Receiving,
    Resolving,
    /// Listing the snapshot's files.
    Reading,
}

/// The files that pass a filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Totals {
    pub files: usize,
    pub tokens: usize,
    /// All the snapshot's files, in or out.
    pub all_files: usize,
}
