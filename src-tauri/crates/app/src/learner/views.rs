//! What the hosts are shown of the learner graph, and what they may change.

use lectern_types::NodeId;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use lectern_learner::{
    EdgeType as ConceptLinkType, EventKind as EvidenceKind, NodeKind as ConceptKind, Source as ConceptSource,
    State as ConceptState, Via as EvidenceVia,
};

/// The little that the window always holds. It asks for the rest when `version` changes.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Learning {
    pub version: String,
    pub concepts: usize,
    /// How many concepts are due for review today.
    pub due: usize,
    /// The chats that are in tutor mode.
    pub tutored: Vec<NodeId>,
}

/// How many entries an import added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Imported {
    pub nodes: usize,
    pub edges: usize,
    pub events: usize,
    pub corrections: usize,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct KnowledgeFilter {
    /// A course's code.
    pub course: Option<String>,
    pub state: Option<ConceptState>,
    /// Words that a statement must all hold.
    pub search: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Knowledge {
    /// By statement. Of a large graph: the hotspots, their neighbours and the most recent.
    pub concepts: Vec<ConceptView>,
    pub links: Vec<ConceptLink>,
    /// How many concepts pass the filter.
    pub matching: usize,
    /// Of those that pass the filter but for its state.
    pub states: Vec<StateCount>,
    /// The codes of the courses that have any concept.
    pub courses: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StateCount {
    pub state: ConceptState,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ConceptView {
    pub id: String,
    pub statement: String,
    pub kind: ConceptKind,
    pub state: ConceptState,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ConceptLink {
    /// The prerequisite, or what gives the support.
    pub from: String,
    pub to: String,
    pub r#type: ConceptLinkType,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ConceptDetail {
    pub concept: ConceptView,
    pub courses: Vec<String>,
    pub sources: Vec<ConceptSource>,
    /// RFC 3339: when the tutor proposed it.
    pub added: Option<String>,
    /// `YYYY-MM-DD`, today at the earliest: its next review.
    pub due: Option<String>,
    /// Newest first, like the corrections.
    pub evidence: Vec<Evidence>,
    pub corrections: Vec<CorrectionView>,
    pub requires: Vec<ConceptView>,
    pub required_by: Vec<ConceptView>,
    pub supported_by: Vec<ConceptView>,
    pub supports: Vec<ConceptView>,
}

/// Where an event or a correction stands in the ledger.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct EntryKey {
    pub node: String,
    /// RFC 3339.
    pub at: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Evidence {
    pub entry: EntryKey,
    pub kind: EvidenceKind,
    /// Absent for an imported event that does not say.
    pub via: Option<EvidenceVia>,
    /// Absent if that chat is gone.
    pub chat: Option<NodeId>,
    pub question: Option<String>,
    pub answer: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CorrectionView {
    pub entry: EntryKey,
    pub text: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "field", content = "value", rename_all = "snake_case")]
pub enum ConceptEdit {
    Statement(String),
    Kind(ConceptKind),
    Course(Option<String>),
    /// The student's own word, which counts as an answer.
    State(EvidenceKind),
    /// The other concept's statement stays.
    MergeInto(String),
    Delete,
    /// An edge from this concept.
    Link {
        to: String,
        r#type: ConceptLinkType,
    },
    Unlink {
        to: String,
        r#type: ConceptLinkType,
    },
    Disregard {
        entry: EntryKey,
        kind: EvidenceKind,
    },
}
