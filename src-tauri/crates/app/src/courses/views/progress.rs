//! What the hosts are shown of the student's work.

use serde::Serialize;
use ts_rs::TS;

use super::{CoursePlace, WorkState};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Assignment {
    pub id: String,
    pub title: String,
    pub state: WorkState,
    /// False with neither a work repository nor a tick: `not-started` then only means that nothing is known.
    pub known: bool,
    /// `done` rests on the student's own work and a deadline that has passed, and not on a tick.
    pub estimated: bool,
    pub ticked: Option<bool>,
    /// RFC 3339: its next deadline, or else its last.
    pub due: Option<String>,
    /// Absent while it is only named in a list of deadlines.
    pub document: Option<CoursePlace>,
    /// The first few files of the student's own in it, each as `alias/path`.
    pub files: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Activity {
    /// The student's last two commits, the newest first.
    pub commits: Vec<OwnCommit>,
    /// Of the work repositories' commits, most commits first.
    pub authors: Vec<Author>,
    /// Whether the student has said which authors are theirs. Until then it is a guess.
    pub confirmed: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OwnCommit {
    pub alias: String,
    pub commit: String,
    /// RFC 3339.
    pub at: String,
    pub subject: String,
    /// The first few of `file_count`.
    pub files: Vec<String>,
    pub file_count: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Author {
    pub name: String,
    pub email: String,
    pub commits: usize,
    pub mine: bool,
}
