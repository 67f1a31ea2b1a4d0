//! What the window is shown of citations, and of files that have changed since an answer used them.

use lectern_prompt::citation::Row;
use lectern_types::{LineRange, RepoId, TurnId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An answer's citations. Offsets are in UTF-16 units.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Citations {
    pub citations: Vec<Citation>,
    /// How much of the answer to show: a streaming one may end in half a citation.
    pub settled: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Citation {
    /// The part of the answer that it stands for.
    pub from: usize,
    pub to: usize,
    /// `paxos.go:41-43`, `intro.pdf, page 4`; if it is unverified, `paxos.go was not sent`.
    pub label: String,
    pub quote: Option<String>,
    /// Why it is unverified, in a sentence.
    pub problem: Option<String>,
    /// Present if the file was sent, whether or not the quote is in it.
    pub file: Option<SentFile>,
    /// Where the quote stands, the likeliest place first.
    pub places: Vec<CitedPlace>,
}

/// A file in the request of one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SentFile {
    pub turn: TurnId,
    pub repo: RepoId,
    /// As it was then.
    pub alias: String,
    pub path: String,
    /// Which lines, where only some were sent. They tell apart the results of tools that showed one file twice.
    #[serde(default)]
    pub lines: Vec<LineRange>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CitedPlace {
    pub lines: LineRange,
    /// `lines 41-43`, or `page 4`.
    pub label: String,
}

/// A turn whose answer used files that have changed since.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TurnChanges {
    pub turn: TurnId,
    pub summary: String,
    /// The first few of `count`.
    pub files: Vec<ChangedFile>,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChangedFile {
    pub file: SentFile,
    pub name: String,
    pub cited: bool,
    pub removed: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FileDiff {
    /// What the rows do not show, or why there are none.
    pub note: Option<String>,
    pub rows: Vec<Row>,
}
