//! What the hosts are shown of a model's reading of the gaps.

use lectern_types::Manifest;
use serde::Serialize;
use ts_rs::TS;

use crate::courses::{DateKind, DeadlineSource};

#[derive(Clone, Debug, Serialize, TS)]
pub struct GapPrompt {
    /// Names this text for this model. Nothing else is sent under it.
    pub id: String,
    /// The one message that is sent, or copied.
    pub text: String,
    pub manifest: Manifest,
    /// The default model's name and its server's address. Absent if there is none.
    pub model: Option<String>,
    pub server: Option<String>,
    /// How many it asks about.
    pub gaps: usize,
    /// Sentences.
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct GapAnswer {
    /// How many passed the check, and now wait among the course's proposals.
    pub proposed: usize,
    pub rejected: Vec<RejectedDate>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct RejectedDate {
    pub title: String,
    /// A sentence.
    pub why: String,
}

/// It is no date until the student confirms it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct DateProposal {
    pub id: String,
    /// The id of the gap that it would close.
    pub gap: String,
    pub kind: DateKind,
    pub title: String,
    pub date: String,
    pub time: Option<String>,
    /// The quote does not hold the day's number, so the model has worked it out.
    pub derived: bool,
    pub source: DeadlineSource,
    /// A model's name, or `a pasted answer`.
    pub proposed_by: String,
}
