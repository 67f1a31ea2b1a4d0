//! What the hosts are shown of the learner graph, and what they may change.

use lectern_types::{CourseId, Error, NodeId, RepoId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::courses::CoursePlace;

pub use lectern_learner::{
    ConceptSource, EdgeType as ConceptLinkType, EventKind as EvidenceKind, NodeKind as ConceptKind,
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

#[derive(Clone, Debug, Serialize, TS)]
pub struct QuizView {
    /// Markdown, like the options and the explanation.
    pub question: String,
    pub options: Vec<String>,
    /// Present once it is answered. Until then even its concept would give the answer away.
    pub result: Option<QuizResult>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct QuizResult {
    pub kind: EvidenceKind,
    /// Positions among the options. Nothing is picked for "I don't know".
    pub picked: Option<usize>,
    pub correct: usize,
    pub explanation: Option<String>,
    /// As it stands now; absent if it has been deleted.
    pub concept: Option<ConceptView>,
    /// The message that asks the tutor to go on.
    pub follow_up: String,
}

/// What a new chat with the tutor is for.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum LessonPlan {
    /// Proposing the concepts in a document of a global repository.
    Map {
        repo: RepoId,
        path: String,
    },
    /// The ideas that an assignment rests on and that were missed, or else those that were never tested.
    Practice {
        course: CourseId,
        assignment: String,
    },
    Concept {
        concept: String,
    },
    /// What is due today, in the course with this code or in all.
    Review {
        course: Option<String>,
    },
    /// Questions on the student's own changes to an assignment.
    Rehearsal {
        course: CourseId,
        assignment: String,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LessonStart {
    pub chat: NodeId,
    /// Why its first message could not be sent. The message is then the chat's draft.
    pub unsent: Option<Error>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Review {
    /// The first of `due_count`: the missed, then the most likely to be forgotten.
    pub due: Vec<ConceptView>,
    pub due_count: usize,
    /// How many of them have an earlier question that can be asked again, which needs no model.
    pub repeatable: usize,
    /// `YYYY-MM-DD`: the first later day on which something is due.
    pub next: Option<String>,
    /// For each course with an exam ahead and an answered concept, the earliest exam first.
    pub forecasts: Vec<Forecast>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Forecast {
    /// The course's code, and its next exam's `YYYY-MM-DD`.
    pub course: String,
    pub date: String,
    /// From 0 to 1: the mean over the `answered` concepts, with no review before the exam.
    pub recall: f32,
    pub answered: usize,
    pub unasked: usize,
    /// The few with the lowest recall.
    pub weakest: Vec<Recalled>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Recalled {
    pub concept: ConceptView,
    pub recall: f32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Readiness {
    /// Such as `Rests on 2 ideas you missed, of 9.` Absent if no concept is tied to it, or it is done.
    pub text: Option<String>,
    /// Missed, not known, or misconceptions that have not been put right.
    pub weak: Vec<ConceptView>,
    pub to_practise: usize,
    /// Its document, while no concept has been taken from that.
    pub to_map: Option<CoursePlace>,
    pub can_rehearse: bool,
}
