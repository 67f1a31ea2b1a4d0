//! The quizzes that were asked, and their answers.

use jiff::Timestamp;
use lectern_learner::Via;
use lectern_learner::tutor::Quiz;
use lectern_types::{NodeId, Result};
use rusqlite::{Row, params};

use crate::Tx;
use crate::columns::{Encoded, decoded};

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
    pub fn quiz(&self, id: &str) -> Result<Option<QuizRow>> {
        self.first("SELECT * FROM quizzes WHERE id = ?", [id], quiz)
    }

    /// In the order of their answers.
    pub fn answered_quizzes(&self) -> Result<Vec<QuizRow>> {
        let mut all = self.all("SELECT * FROM quizzes WHERE answered_at IS NOT NULL", [], quiz)?;
        all.sort_by_key(|row| row.answered_at);
        Ok(all)
    }

    /// Adds the quiz, or its answer.
    pub fn save_quiz(&self, QuizRow { id, chat, quiz, via, answered_at, picked }: &QuizRow) -> Result<()> {
        self.run(
            "INSERT INTO quizzes VALUES (?1, ?2, ?3, ?4, ?5, ?6)
             ON CONFLICT DO UPDATE SET answered_at = ?5, picked = ?6",
            params![id, Encoded(chat), Encoded(quiz), Encoded(via), Encoded(answered_at), picked],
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
