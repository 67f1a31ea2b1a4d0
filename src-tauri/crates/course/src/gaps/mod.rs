//! Why a course's dates may be incomplete.

mod doubts;
mod series;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::doubts::Settled;
use crate::documents::DocumentType::Syllabus;
use crate::schedule::{Assignment, Indexed, RepoPath, Scheduled};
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

impl GapKind {
    /// Whether a closer reading of the course's documents could close it.
    pub fn has_text(self) -> bool {
        !matches!(self, Self::NoFirstWeek | Self::Unread | Self::Feed)
    }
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

impl Gap {
    fn of_course(id: &str, kind: GapKind, text: String) -> Self {
        let date_kind = DateKind::Deadline;
        Self { id: id.to_owned(), kind, text, title: None, date_kind, assignment: None, place: None, line: None }
    }
}

/// Each piece of work has one gap at most: the one that says most about it.
pub(crate) fn find(documents: &[&Indexed], assignments: &[Assignment], dates: &[Scheduled]) -> Vec<Gap> {
    let settled = Settled::new(assignments, dates);
    let (worded, only_named) = doubts::gaps(documents, &settled);
    let all = worded.into_iter().chain(series::undated(documents, assignments, &settled)).chain(only_named);
    let mut all = series::gathered(all.chain(series::skipped(dates, assignments)).unique_by(|gap| gap.id.clone()));
    let has_deadlines = dates.iter().any(|date| date.kind == DateKind::Deadline);
    if !has_deadlines && !documents.is_empty() && all.iter().all(|gap| gap.date_kind == DateKind::Exam) {
        let place = documents.iter().find(|it| it.document.r#type == Syllabus).map(|it| it.place());
        let text = "No deadline was found in the course's documents.".to_owned();
        all.push(Gap { place, ..Gap::of_course("no-deadlines", GapKind::Undated, text) });
    }
    all.sort_by_key(|gap| gap.kind);
    all
}
