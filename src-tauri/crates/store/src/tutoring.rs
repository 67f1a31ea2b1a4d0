//! Tutor mode in each chat.

use lectern_learner::{ConceptSource, Via};
use lectern_types::{NodeId, Result};
use rusqlite::params;

use crate::Tx;
use crate::columns::{Columns, Encoded, columns, decoded};

#[derive(Clone, Debug)]
pub struct TutoringRow {
    pub enabled: bool,
    pub via: Via,
    /// The code of the course that the chat was started from, in tutor mode or not.
    pub course: Option<String>,
    pub source: Option<ConceptSource>,
    /// The ids of the concepts that it is to ask about.
    pub concepts: Vec<String>,
}

impl Default for TutoringRow {
    fn default() -> Self {
        Self { enabled: false, via: Via::Tutor, course: None, source: None, concepts: Vec::new() }
    }
}

columns!(TutoringRow {
    plain: enabled, course;
    encoded: via, source, concepts;
});

impl Tx<'_> {
    pub fn tutoring(&self, chat: NodeId) -> Result<TutoringRow> {
        let found = self.first("SELECT * FROM tutoring WHERE chat_id = ?", [Encoded(chat)], TutoringRow::read)?;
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
}
