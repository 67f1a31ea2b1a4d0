//! The inbox. A nudge reaches the inbox, the desktop and the terminal independently, and each of them once.

use jiff::Timestamp;
use jiff::civil::Date;
use lectern_course::news::AnnouncedDate;
use lectern_course::schedule::RepoPath;
use lectern_course::terms::NudgeKind;
use lectern_types::{CourseId, Result};
use rusqlite::params;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Tx;
use crate::columns::{Columns, Encoded, columns, decoded};

#[derive(Clone, Debug, PartialEq)]
pub struct NudgeRow {
    pub key: String,
    pub course: CourseId,
    pub kind: NudgeKind,
    pub detail: NudgeDetail,
    pub at: Timestamp,
    pub read: bool,
    pub has_diff: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NudgeDetail {
    pub title: String,
    pub text: String,
    pub place: Option<RepoPath>,
    pub line: Option<usize>,
    pub assignment: Option<String>,
    pub told: Option<AnnouncedDate>,
    #[serde(default)]
    pub reminder: Option<Reminder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reminder {
    /// The day that its text counts down to.
    pub day: Date,
    /// When the next reminder or the date itself comes, and this one is no longer delivered.
    pub until: Timestamp,
}

/// A way to tell the student, besides the inbox.
#[derive(Clone, Copy, Debug)]
pub enum NudgeChannel {
    Desktop,
    Terminal,
}

const VISIBLE: &str = "
    SELECT key, course_id, kind, detail, nudges.created_at, read_at IS NOT NULL AS read, diff IS NOT NULL AS has_diff
    FROM nudges JOIN courses ON id = course_id WHERE deleted_at IS NULL";

columns!(NudgeRow {
    plain: key, read, has_diff;
    encoded: course = "course_id", kind, detail, at = "created_at";
});

impl NudgeChannel {
    fn column(self) -> &'static str {
        match self {
            Self::Desktop => "notified_at",
            Self::Terminal => "reported_at",
        }
    }
}

impl Tx<'_> {
    /// Newest first.
    pub fn nudges(&self, most: u32) -> Result<Vec<NudgeRow>> {
        self.all(&format!("{VISIBLE} ORDER BY nudges.rowid DESC LIMIT ?"), [most], NudgeRow::read)
    }

    /// What the course's nudges have said of its dates, oldest first.
    pub fn told(&self, course: CourseId) -> Result<Vec<AnnouncedDate>> {
        let sql = "SELECT detail FROM nudges WHERE course_id = ? ORDER BY rowid";
        let all = self.all(sql, [Encoded(course)], |row| decoded::<NudgeDetail>(row, "detail"))?;
        Ok(all.into_iter().filter_map(|detail| detail.told).collect())
    }

    /// When it was raised, if it was.
    pub fn nudge_time(&self, key: &str) -> Result<Option<Timestamp>> {
        self.first("SELECT created_at FROM nudges WHERE key = ?", [key], |row| decoded(row, "created_at"))
    }

    /// One with the same key stays as it is.
    pub fn add_nudge(&self, nudge: &NudgeRow, diff: Option<&impl Serialize>) -> Result<()> {
        let NudgeRow { key, course, kind, detail, at, .. } = nudge;
        self.run(
            "INSERT INTO nudges (key, course_id, kind, detail, diff, created_at) VALUES (?, ?, ?, ?, ?, ?)
             ON CONFLICT DO NOTHING",
            params![key, Encoded(course), Encoded(kind), Encoded(detail), Encoded(diff), Encoded(at)],
        )
    }

    pub fn nudge_diff<Diff: DeserializeOwned>(&self, key: &str) -> Result<Option<Diff>> {
        Ok(self.first("SELECT diff FROM nudges WHERE key = ?", [key], |row| decoded(row, "diff"))?.flatten())
    }

    pub fn mark_nudge_read(&self, key: &str, at: Timestamp) -> Result<()> {
        self.run("UPDATE nudges SET read_at = ? WHERE key = ? AND read_at IS NULL", params![Encoded(at), key])
    }

    /// The unread ones that have not been delivered on a channel and have not expired, oldest first.
    pub fn undelivered_nudges(&self, channel: NudgeChannel, now: Timestamp) -> Result<Vec<NudgeRow>> {
        let sql = format!("{VISIBLE} AND read_at IS NULL AND {} IS NULL ORDER BY nudges.rowid", channel.column());
        let mut waiting = self.all(&sql, [], NudgeRow::read)?;
        waiting.retain(|nudge| nudge.detail.reminder.is_none_or(|reminder| now < reminder.until));
        Ok(waiting)
    }

    pub fn mark_nudge_delivered(&self, key: &str, channel: NudgeChannel, at: Timestamp) -> Result<()> {
        self.run(&format!("UPDATE nudges SET {} = ? WHERE key = ?", channel.column()), params![Encoded(at), key])
    }
}
