//! A course's index: its documents, the texts that are kept of them, and the summaries that a model wrote.

use lectern_course::documents::DocumentType;
use lectern_course::schedule::{Indexed, Place};
use lectern_types::{Code, CourseId, Error, Result};
use rusqlite::params;

use crate::Tx;
use crate::columns::{Encoded, decoded};

impl Tx<'_> {
    /// By path.
    pub fn course_documents(&self, course: CourseId) -> Result<Vec<Indexed>> {
        let sql = "SELECT indexed FROM course_documents WHERE course_id = ? ORDER BY path, repo_id";
        self.all(sql, [Encoded(course)], |row| decoded(row, "indexed"))
    }

    pub fn document_types(&self, course: CourseId) -> Result<Vec<(Place, DocumentType)>> {
        self.all("SELECT repo_id, path, type FROM course_documents WHERE course_id = ?", [Encoded(course)], |row| {
            Ok((Place { repo: decoded(row, "repo_id")?, path: row.get("path")? }, decoded(row, "type")?))
        })
    }

    pub fn document_counts(&self, course: CourseId) -> Result<Vec<(DocumentType, usize)>> {
        let sql = "SELECT type, count(*) FROM course_documents WHERE course_id = ? GROUP BY type";
        let mut counts =
            self.all(sql, [Encoded(course)], |row| Ok((decoded(row, "type")?, row.get::<_, u32>(1)? as usize)))?;
        counts.sort();
        Ok(counts)
    }

    /// Replaces the course's index. The texts and summaries that no index refers to any more go.
    pub fn set_course_documents(&self, course: CourseId, documents: &[Indexed]) -> Result<()> {
        self.run("DELETE FROM course_documents WHERE course_id = ?", [Encoded(course)])?;
        for indexed @ Indexed { repo, blob, document, .. } in documents {
            self.run(
                "INSERT INTO course_documents VALUES (?, ?, ?, ?, ?, ?)",
                params![
                    Encoded(course),
                    Encoded(repo),
                    document.path,
                    blob,
                    Encoded(document.r#type),
                    Encoded(indexed)
                ],
            )?;
        }
        self.run("DELETE FROM course_texts WHERE blob NOT IN (SELECT blob FROM course_documents)", [])?;
        self.run("DELETE FROM course_summaries WHERE blob NOT IN (SELECT blob FROM course_documents)", [])
    }

    pub fn course_text(&self, blob: &str) -> Result<Option<String>> {
        let packed: Option<Vec<u8>> =
            self.first("SELECT zstd FROM course_texts WHERE blob = ?", [blob], |row| row.get(0))?;
        let text = packed.map(|packed| zstd::decode_all(&packed[..])).transpose().map_err(unusable)?;
        text.map(String::from_utf8).transpose().map_err(unusable)
    }

    pub fn keep_course_text(&self, blob: &str, text: &str) -> Result<()> {
        let packed = zstd::bulk::compress(text.as_bytes(), zstd::DEFAULT_COMPRESSION_LEVEL).map_err(unusable)?;
        self.run("INSERT OR REPLACE INTO course_texts VALUES (?, ?)", params![blob, packed])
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
