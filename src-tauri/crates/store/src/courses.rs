//! Courses, and the repositories that belong to them.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use lectern_course::progress::Work;
use lectern_course::schedule::Schedule;
use lectern_course::terms::Role;
use lectern_types::{CourseId, Error, RepoId, Result};
use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Tx;
use crate::columns::{Columns, Encoded, columns, decoded};
use crate::course_marks::Marks;

#[derive(Clone, Debug, PartialEq)]
pub struct CourseRow {
    pub id: CourseId,
    pub code: String,
    pub choices: CourseChoices,
    pub marks: Marks,
    pub schedule: Schedule,
    pub name: Option<String>,
    /// 0 until a reading has found a document. It rises whenever what is shown of its documents changes.
    pub revision: u32,
    pub synced_at: Option<Timestamp>,
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CourseChoices {
    pub time_zone: String,
    /// Filter rules.
    pub deadline_hints: String,
    pub pages_url: Option<String>,
    pub muted: bool,
    /// The addresses that the student has confirmed as theirs, in lower case.
    pub authors: Option<Vec<String>>,
    /// A day in the course's week 1, as the student gave it.
    pub first_week: Option<Date>,
    #[serde(default)]
    pub color: CourseColor,
    /// In place of the one that its syllabus gives.
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum CourseColor {
    #[default]
    Blue,
    Orange,
    Green,
    Purple,
    Pink,
    Teal,
    Yellow,
    Red,
}

impl CourseColor {
    /// In the order in which courses get them.
    pub const ALL: [Self; 8] =
        [Self::Blue, Self::Orange, Self::Green, Self::Purple, Self::Pink, Self::Teal, Self::Yellow, Self::Red];
}

/// A repository's role in a course, and how it was last read.
#[derive(Clone, Debug, PartialEq)]
pub struct MemberRow {
    pub repo: RepoId,
    pub role: Role,
    pub label: Option<String>,
    pub stamp: Option<Stamp>,
    pub work: Option<Work>,
    /// Why it could not be read.
    pub error: Option<Error>,
}

/// Which version of a repository was read, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub url: String,
    /// Absent for a local folder.
    pub commit: Option<String>,
    /// The version of the code that read it.
    pub version: u32,
    /// False while its PDFs and notebooks are still to be read.
    pub whole: bool,
    /// The day of the commit that its dates took their missing years from.
    pub committed: Option<Date>,
    /// The folders that were read; empty for all.
    #[serde(default)]
    pub folders: Vec<String>,
    #[serde(default)]
    pub unread: Vec<Unread>,
    /// The course's first week, which dates that are given by the week were counted from.
    pub first_week: Option<Date>,
    #[serde(default)]
    pub page_starts: PageStarts,
}

/// By a document's path: the line at which each of its pages, slides, cells or sheets begins.
pub type PageStarts = BTreeMap<String, Vec<usize>>;

/// A document that is there, and could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unread {
    pub path: String,
    /// Such as `too large to read`.
    pub why: String,
    /// Whether its last readable version is used instead.
    pub kept: bool,
}

columns!(CourseRow {
    plain: code, name, revision;
    encoded: id, choices, marks, schedule, synced_at, created_at;
});

columns!(MemberRow {
    plain: label;
    encoded: repo = "repo_id", role, stamp, work, error;
});

impl Tx<'_> {
    /// By code.
    pub fn courses(&self) -> Result<Vec<CourseRow>> {
        self.all("SELECT * FROM courses WHERE deleted_at IS NULL ORDER BY code COLLATE NOCASE", [], CourseRow::read)
    }

    pub fn course(&self, id: CourseId) -> Result<CourseRow> {
        self.one("course", "SELECT * FROM courses WHERE id = ? AND deleted_at IS NULL", [Encoded(id)], CourseRow::read)
    }

    /// Adds the course, or changes it.
    pub fn save_course(&self, course: &CourseRow) -> Result<()> {
        self.upsert("courses", &["id"], course.values(), &["created_at"])
    }

    /// `None` restores the course.
    pub fn mark_course_deleted(&self, id: CourseId, at: Option<Timestamp>) -> Result<()> {
        self.run("UPDATE courses SET deleted_at = ? WHERE id = ?", params![Encoded(at), Encoded(id)])
    }

    /// In the order in which they were added.
    pub fn members(&self, course: CourseId) -> Result<Vec<MemberRow>> {
        self.all(
            "SELECT course_repos.* FROM course_repos JOIN repos ON id = repo_id
             WHERE course_id = ? AND deleted_at IS NULL ORDER BY course_repos.rowid",
            [Encoded(course)],
            MemberRow::read,
        )
    }

    pub fn courses_with(&self, repo: RepoId) -> Result<Vec<CourseId>> {
        let sql = "SELECT id FROM courses JOIN course_repos ON id = course_id WHERE repo_id = ? AND deleted_at IS NULL";
        self.all(sql, [Encoded(repo)], |row| decoded(row, "id"))
    }

    pub fn save_member(&self, course: CourseId, member: &MemberRow) -> Result<()> {
        self.upsert("course_repos", &["course_id", "repo_id"], member.values_with("course_id", course), &[])
    }

    pub fn remove_member(&self, course: CourseId, repo: RepoId) -> Result<()> {
        self.run(
            "DELETE FROM course_repos WHERE course_id = ? AND repo_id = ?",
            params![Encoded(course), Encoded(repo)],
        )
    }

    /// The addresses of the repositories that the student does not want tracked.
    pub fn declined_course_urls(&self) -> Result<Vec<String>> {
        Ok(self.setting("declined-courses")?.unwrap_or_default())
    }

    pub fn set_declined_course_urls(&self, urls: &[String]) -> Result<()> {
        self.set_setting("declined-courses", Some(urls))
    }

    pub fn course_settings<Settings: serde::de::DeserializeOwned + Default>(&self) -> Result<Settings> {
        Ok(self.setting("courses")?.unwrap_or_default())
    }

    pub fn set_course_settings(&self, settings: &impl Serialize) -> Result<()> {
        self.set_setting("courses", Some(settings))
    }
}
