//! A course's index: its documents, the texts that are kept of them, and the summaries that a model wrote.

use lectern_course::documents::{Document, DocumentType};
use lectern_course::schedule::{Indexed, RepoPath};
use lectern_types::{Code, CourseId, Error, Result};
use rusqlite::params;

use crate::Tx;
use crate::columns::{Encoded, decoded, packed, unpacked};

impl Tx<'_> {
    /// The documents that the schedule is built from, by path.
    pub fn course_documents(&self, course: CourseId) -> Result<Vec<Indexed>> {
        self.indexed(course, true)
    }

    /// The student's copies and notes, and what the hints exclude. They are stored so that they are not read again.
    pub fn excluded_course_documents(&self, course: CourseId) -> Result<Vec<Indexed>> {
        self.indexed(course, false)
    }

    fn indexed(&self, course: CourseId, counts: bool) -> Result<Vec<Indexed>> {
        let sql = "SELECT indexed FROM course_documents WHERE (course_id, counts) = (?, ?) ORDER BY path, repo_id";
        self.all(sql, params![Encoded(course), counts], |row| decoded(row, "indexed"))
    }

    pub fn document_types(&self, course: CourseId) -> Result<Vec<(RepoPath, DocumentType)>> {
        let sql = "SELECT repo_id, path, type FROM course_documents WHERE course_id = ? AND counts";
        self.all(sql, [Encoded(course)], |row| {
            Ok((RepoPath { repo: decoded(row, "repo_id")?, path: row.get("path")? }, decoded(row, "type")?))
        })
    }

    /// Replaces the course's index. The texts and summaries that no index refers to any more go.
    pub fn set_course_documents(&self, course: CourseId, counted: &[Indexed], excluded: &[Indexed]) -> Result<()> {
        self.run("DELETE FROM course_documents WHERE course_id = ?", [Encoded(course)])?;
        let all = counted.iter().map(|indexed| (indexed, true)).chain(excluded.iter().map(|indexed| (indexed, false)));
        for (indexed @ Indexed { repo, blob, document: Document { path, r#type, .. }, .. }, counts) in all {
            self.run(
                "INSERT INTO course_documents VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![Encoded(course), Encoded(repo), path, blob, Encoded(r#type), counts, Encoded(indexed)],
            )?;
        }
        self.run("DELETE FROM course_texts WHERE blob NOT IN (SELECT blob FROM course_documents)", [])?;
        self.run("DELETE FROM course_summaries WHERE blob NOT IN (SELECT blob FROM course_documents)", [])
    }

    pub fn course_text(&self, blob: &str) -> Result<Option<String>> {
        let column: Option<Vec<u8>> =
            self.first("SELECT zstd FROM course_texts WHERE blob = ?", [blob], |row| row.get(0))?;
        column.as_deref().map(unpacked).transpose().map_err(unusable)
    }

    /// The text that is kept of a course's document.
    pub fn kept_document_text(&self, course: CourseId, place: &RepoPath) -> Result<Option<String>> {
        let sql = "SELECT blob FROM course_documents WHERE course_id = ? AND repo_id = ? AND path = ?";
        let blob: Option<String> =
            self.first(sql, params![Encoded(course), Encoded(place.repo), place.path], |row| row.get(0))?;
        blob.map_or(Ok(None), |blob| self.course_text(&blob))
    }

    pub fn keep_course_text(&self, blob: &str, text: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO course_texts VALUES (?, ?)", params![blob, packed(text).map_err(unusable)?])
    }

    /// The model's name, and its summary.
    pub fn model_summary(&self, blob: &str) -> Result<Option<(String, String)>> {
        self.first("SELECT model, summary FROM course_summaries WHERE blob = ?", [blob], |row| row.try_into())
    }

    pub fn keep_model_summary(&self, blob: &str, model: &str, summary: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO course_summaries VALUES (?, ?, ?)", [blob, model, summary])
    }
}

fn unusable(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::Storage, format!("Could not use the kept text of a course's document: {cause}."))
}
