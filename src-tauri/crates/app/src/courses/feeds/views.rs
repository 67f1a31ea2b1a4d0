//! What the hosts are shown of the calendars that courses follow, and of those that are kept in files.

use lectern_calendar::parts::Counts;
use lectern_types::{CourseId, Error, RepoId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct FeedPreview {
    pub name: String,
    /// The courses that it holds, by name. Empty if it names none.
    pub parts: Vec<FeedPart>,
    pub whole: FeedCounts,
    /// The name of the part that matches the code, or of the only one.
    pub suggested: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FeedPart {
    /// As the calendar writes it.
    pub name: String,
    /// That of the tracked course which it matches, or else a guess.
    pub code: String,
    pub course: Option<CourseId>,
    #[serde(flatten)]
    pub counts: FeedCounts,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct FeedCounts {
    pub deadlines: usize,
    pub exams: usize,
    /// Lectures and the like, which are left out.
    pub others: usize,
}

impl From<Counts> for FeedCounts {
    fn from(Counts { deadlines, exams, others }: Counts) -> Self {
        Self { deadlines, exams, others }
    }
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct FeedChoice {
    /// The course, which is made if it is new.
    pub code: String,
    /// A part's name. Absent for the whole calendar.
    pub part: Option<String>,
}

/// What to follow of a calendar that has not been previewed.
#[derive(Clone, Debug)]
pub enum FeedSelection {
    /// The part that matches the course's code, or the only one.
    ByCode,
    /// A part's name, or enough of it.
    Named(String),
    Whole,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CourseFeed {
    pub id: RepoId,
    pub name: String,
    /// Of its address, which is never shown.
    pub host: Option<String>,
    pub file: Option<String>,
    pub part: Option<String>,
    /// Its deadlines and exams.
    pub entries: usize,
    /// RFC 3339: the last fetch that worked.
    pub fetched_at: String,
    /// Why the last fetch failed. The entries still stand.
    pub error: Option<Error>,
}

/// A file that is kept up to date with the export.
#[derive(Clone, Debug, Serialize, TS)]
pub struct KeptCalendar {
    /// Absent for all courses.
    pub course: Option<CourseId>,
    pub path: String,
    /// RFC 3339.
    pub written_at: String,
    /// Why it is out of date.
    pub error: Option<Error>,
}
