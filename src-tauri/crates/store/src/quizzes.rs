//! The quizzes that were asked, and their answers.

use jiff::Timestamp;
use lectern_learner::Via;
use lectern_learner::tutor::Quiz;
use lectern_types::{NodeId, Result};

use crate::Tx;
use crate::columns::{Columns, columns};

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

columns!(QuizRow {
    plain: id, picked;
    encoded: chat = "chat_id", quiz, via, answered_at;
});

impl Tx<'_> {
    pub fn quiz(&self, id: &str) -> Result<Option<QuizRow>> {
        self.first("SELECT * FROM quizzes WHERE id = ?", [id], QuizRow::read)
    }

    /// In the order of their answers.
    pub fn answered_quizzes(&self) -> Result<Vec<QuizRow>> {
        let mut all = self.all("SELECT * FROM quizzes WHERE answered_at IS NOT NULL", [], QuizRow::read)?;
        all.sort_by_key(|row| row.answered_at);
        Ok(all)
    }

    /// Adds the quiz, or its answer.
    pub fn save_quiz(&self, quiz: &QuizRow) -> Result<()> {
        self.upsert("quizzes", &["id"], quiz.values(), &["chat_id", "quiz", "via"])
    }
}
