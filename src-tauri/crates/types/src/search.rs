use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The sentence model that finds passages by their meaning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SearchModel {
    English,
    Multilingual,
    /// One of the student's own, read where it lies.
    Folder {
        path: String,
    },
}

/// How far a repository's index has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Indexing {
    pub phase: IndexPhase,
    /// Files while reading, passages while embedding.
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum IndexPhase {
    /// For search by keywords.
    Reading,
    /// For search by meaning. Keyword search is complete.
    Embedding,
}
