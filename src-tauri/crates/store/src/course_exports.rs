//! What has been exported of each course's dates, and the files that are kept up to date with them.

use std::path::PathBuf;

use jiff::Timestamp;
use lectern_calendar::export::Exported;
use lectern_types::{CourseId, Error, Result};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::Tx;
use crate::columns::{Encoded, decoded};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptCalendarRow {
    /// Absent for all courses.
    pub course: Option<CourseId>,
    pub path: PathBuf,
    pub written_at: Timestamp,
    pub error: Option<Error>,
}

impl Tx<'_> {
    /// The courses that have been exported, the removed among them.
    pub fn exported_courses(&self) -> Result<Vec<CourseId>> {
        self.all("SELECT course_id FROM course_exports ORDER BY course_id", [], |row| decoded(row, "course_id"))
    }

    pub fn exported(&self, course: CourseId) -> Result<Vec<Exported>> {
        let sql = "SELECT exported FROM course_exports WHERE course_id = ?";
        Ok(self.first(sql, [Encoded(course)], |row| decoded(row, "exported"))?.unwrap_or_default())
    }

    pub fn set_exported(&self, course: CourseId, exported: &[Exported]) -> Result<()> {
        self.run("INSERT OR REPLACE INTO course_exports VALUES (?, ?)", params![Encoded(course), Encoded(exported)])
    }

    pub fn kept_calendars(&self) -> Result<Vec<KeptCalendarRow>> {
        Ok(self.setting("kept-calendars")?.unwrap_or_default())
    }

    pub fn set_kept_calendars(&self, all: &[KeptCalendarRow]) -> Result<()> {
        self.set_setting("kept-calendars", Some(all).filter(|all| !all.is_empty()))
    }
}
