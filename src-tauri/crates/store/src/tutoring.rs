//! Tutor mode in each chat, and the quizzes that were asked.

use jiff::Timestamp;
use lectern_course::schedule::Place;
use lectern_learner::tutor::Quiz;
use lectern_learner::{Source, Via};
use lectern_types::{CourseId, NodeId, Result};
use rusqlite::{Row, params};

use crate::Tx;
use crate::columns::{Encoded, decoded};

#[derive(Clone, Debug)]
pub struct TutoringRow {
    pub enabled: bool,
    pub via: Via,
    /// What the chat was started on, if Lectern started it.
    pub course: Option<String>,
    pub source: Option<Source>,
    /// The ids of the concepts that it is to ask about.
    pub concepts: Vec<String>,
}

impl Default for TutoringRow {
    fn default() -> Self {
        Self { enabled: false, via: Via::Tutor, course: None, source: None, concepts: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct QuizRow {
    pub id: String,
    pub chat: Option<NodeId>,
    pub quiz: Quiz,
    pub via: Via,
    pub answered_at: Option<Timestamp>,
    /// Absent from an answered quiz for "I don't know".
    pub picked: Option<u32>,
}

impl Tx<'_> {
    pub fn tutoring(&self, chat: NodeId) -> Result<TutoringRow> {
        let found = self.first("SELECT * FROM tutoring WHERE chat_id = ?", [Encoded(chat)], |row| {
            Ok(TutoringRow {
                enabled: row.get("enabled")?,
                via: decoded(row, "via")?,
                course: row.get("course")?,
                source: decoded(row, "source")?,
                concepts: decoded(row, "concepts")?,
            })
        })?;
        Ok(found.unwrap_or_default())
    }

    pub fn save_tutoring(&self, chat: NodeId, row: &TutoringRow) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO tutoring VALUES (?, ?, ?, ?, ?, ?)",
            params![
                Encoded(chat),
                row.enabled,
                Encoded(row.via),
                row.course,
                Encoded(&row.source),
                Encoded(&row.concepts)
            ],
        )
    }

    pub fn tutored_chats(&self) -> Result<Vec<NodeId>> {
        self.all("SELECT chat_id FROM tutoring WHERE enabled ORDER BY chat_id", [], |row| decoded(row, "chat_id"))
    }

    pub fn quiz(&self, id: &str) -> Result<Option<QuizRow>> {
        self.first("SELECT * FROM quizzes WHERE id = ?", [id], quiz)
    }

    /// In the order of their answers.
    pub fn answered_quizzes(&self) -> Result<Vec<QuizRow>> {
        let mut all = self.all("SELECT * FROM quizzes WHERE answered_at IS NOT NULL", [], quiz)?;
        all.sort_by_key(|row| row.answered_at);
        Ok(all)
    }

    /// The text that is kept of a course's document.
    pub fn kept_document_text(&self, course: CourseId, place: &Place) -> Result<Option<String>> {
        let sql = "SELECT blob FROM course_documents WHERE course_id = ? AND repo_id = ? AND path = ?";
        let blob: Option<String> =
            self.first(sql, params![Encoded(course), Encoded(place.repo), place.path], |row| row.get(0))?;
        blob.map_or(Ok(None), |blob| self.course_text(&blob))
    }

    /// Adds the quiz, or its answer.
    pub fn save_quiz(&self, row: &QuizRow) -> Result<()> {
        self.run(
            "INSERT INTO quizzes VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET answered_at = ?5, picked = ?6",
            params![row.id, Encoded(row.chat), Encoded(&row.quiz), Encoded(row.via), Encoded(row.answered_at), row.picked],
        )
    }
}

fn quiz(row: &Row<'_>) -> rusqlite::Result<QuizRow> {
    Ok(QuizRow {
        id: row.get("id")?,
        chat: decoded(row, "chat_id")?,
        quiz: decoded(row, "quiz")?,
        via: decoded(row, "via")?,
        answered_at: decoded(row, "answered_at")?,
        picked: row.get("picked")?,
    })
}
