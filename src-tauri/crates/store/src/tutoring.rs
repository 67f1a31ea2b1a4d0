//! Tutor mode in each chat.

use lectern_learner::{ConceptSource, Via};
use lectern_types::{NodeId, Result};

use crate::Tx;
use crate::columns::{Columns, Encoded, columns, decoded};

#[derive(Clone, Debug, Default)]
pub struct TutoringRow {
    pub enabled: bool,
    pub via: Via,
    /// The code of the course that the chat was started from, in tutor mode or not.
    pub course: Option<String>,
    pub source: Option<ConceptSource>,
    /// The ids of the concepts that it is to ask about.
    pub concepts: Vec<String>,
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
        self.upsert("tutoring", &["chat_id"], row.values_with("chat_id", chat), &[])
    }

    pub fn tutored_chats(&self) -> Result<Vec<NodeId>> {
        self.all("SELECT chat_id FROM tutoring WHERE enabled ORDER BY chat_id", [], |row| decoded(row, "chat_id"))
    }
}
