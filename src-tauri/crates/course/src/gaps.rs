//! Why a course's dates may be incomplete.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::schedule::RepoPath;
use crate::terms::DateKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum GapKind {
    /// Dates are given by the week's number, and nothing says when the weeks begin.
    NoFirstWeek,
    /// An assignment or an exam with no date.
    Undated,
    /// A number that its series lacks, as Lab 6 between 5 and 7.
    Skipped,
    /// Its date is "TBD".
    ToBeAnnounced,
    /// A phrase such as "due next Friday".
    Unplaced,
    /// A schedule that is a picture, or a link to another site.
    Elsewhere,
    /// A file that could not be read.
    Unread,
    /// A calendar that could not be fetched.
    Feed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gap {
    /// The same from one reading to the next, so that it stays dismissed.
    pub id: String,
    pub kind: GapKind,
    /// A sentence for the student.
    pub text: String,
    /// What lacks a date, if it is one piece of work or one exam.
    pub title: Option<String>,
    pub date_kind: DateKind,
    /// The id of the assignment that it is about.
    pub assignment: Option<String>,
    pub place: Option<RepoPath>,
    pub line: Option<usize>,
}
