//! The ledger: four lists that are only ever appended to. This is also the format of an export.

use jiff::Timestamp;
use lectern_types::{LineRange, NodeId, RepoId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::statement::{LONGEST, brief};

/// Each list is in the order of entry, which settles ties in time.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Ledger {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub events: Vec<Event>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<Correction>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub id: String,
    pub statement: String,
    pub kind: NodeKind,
    /// A course's code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<ConceptSource>,
    /// When the tutor proposed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added: Option<Timestamp>,
}

impl Node {
    pub fn new(id: impl Into<String>, statement: impl Into<String>, kind: NodeKind) -> Self {
        Self { id: id.into(), statement: statement.into(), kind, course: None, source: None, added: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "ConceptKind")]
pub enum NodeKind {
    Truth,
    Misconception,
}

/// The passage that a statement was taken from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ConceptSource {
    /// The id is valid only in this data folder. Elsewhere the alias identifies the repository.
    pub repo: Option<RepoId>,
    pub alias: String,
    pub path: String,
    /// With `quote`, present only if those words were found in the file.
    pub lines: Option<LineRange>,
    pub quote: Option<String>,
}

impl ConceptSource {
    /// `text` is what stands on those lines.
    pub fn quoting(self, lines: LineRange, text: &str) -> Self {
        Self { lines: Some(lines), quote: Some(brief(text, LONGEST)), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edge {
    /// The prerequisite, or what gives the support.
    pub from: String,
    pub to: String,
    pub r#type: EdgeType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "ConceptLinkType")]
pub enum EdgeType {
    Requires,
    Supports,
}

/// An answer or a lesson. Its node, kind and time identify it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub node: String,
    pub kind: EventKind,
    pub at: Timestamp,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<Via>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat: Option<NodeId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// The option that the student picked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
}

impl Event {
    pub fn new(node: impl Into<String>, kind: EventKind, at: Timestamp) -> Self {
        Self { node: node.into(), kind, at, via: None, chat: None, question: None, answer: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "EvidenceKind")]
pub enum EventKind {
    Correct,
    Missed,
    DontKnow,
    Taught,
}

impl EventKind {
    pub fn is_answer(self) -> bool {
        self != Self::Taught
    }
}

/// How an event came about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "EvidenceVia")]
pub enum Via {
    #[default]
    Tutor,
    Practice,
    Review,
    Rehearsal,
    /// The student's own word, in the Knowledge view.
    Student,
}

/// Something that the student has put right. It applies to the node with all that has merged with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Correction {
    pub node: String,
    pub at: Timestamp,
    #[serde(flatten)]
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum Change {
    Restate {
        statement: String,
    },
    Kind {
        misconception: bool,
    },
    Course {
        course: Option<String>,
    },
    /// The other node's statement is the one that stays.
    Merge {
        into: String,
    },
    Delete,
    Restore,
    /// Adds an edge from this node, or takes it away.
    Link {
        to: String,
        r#type: EdgeType,
        linked: bool,
    },
    /// Disregards one of this node's events, such as the answer to a quiz whose key was wrong.
    Disregard {
        kind: EventKind,
        of: Timestamp,
    },
    /// Cancels the corrections that were made to this node at that time.
    Undo {
        of: Timestamp,
    },
}
