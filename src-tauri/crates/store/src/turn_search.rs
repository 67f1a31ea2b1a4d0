//! Finding turns by their words. Triggers keep the index in step with `turns`.

use jiff::Timestamp;
use lectern_types::{NodeId, Result, TurnId};
use rusqlite::params;

use crate::Tx;
use crate::columns::{Columns, columns};

/// Put before and after each word that matched. It is a Unicode noncharacter, so no text contains it.
pub const MATCH_MARK: char = '\u{fffe}';

#[derive(Clone, Debug)]
pub struct FoundTurn {
    pub turn: TurnId,
    /// A chat that is not deleted and can show the turn.
    pub chat: NodeId,
    /// The best part of the message and of the answer.
    pub message: String,
    pub answer: String,
    pub created_at: Timestamp,
}

columns!(FoundTurn {
    plain: message, answer;
    encoded: turn = "id", chat, created_at;
});

/// A branch or a copy shares its history with the chat that it came from, and outlives that one's deletion.
const SEARCH: &str = "
    SELECT turns.id, turns.created_at,
           snippet(turn_words, 0, ?2, ?2, '…', 14) AS message,
           coalesce(snippet(turn_words, 1, ?2, ?2, '…', 24), '') AS answer,
           coalesce(
               (SELECT id FROM nodes WHERE id = turns.chat_id AND deleted_at IS NULL),
               (WITH RECURSIVE later (id) AS (
                    SELECT turns.id UNION ALL SELECT child.id FROM turns AS child JOIN later ON child.parent_id = later.id)
                SELECT node_id FROM chats JOIN nodes ON nodes.id = node_id AND nodes.deleted_at IS NULL
                WHERE base_id IN later)
           ) AS chat
    FROM turn_words JOIN turn_keys ON key = turn_words.rowid JOIN turns ON turns.id = turn_id
    WHERE turn_words MATCH ?1 AND turns.deleted_at IS NULL AND chat IS NOT NULL
    ORDER BY rank LIMIT ?3";

impl Tx<'_> {
    /// The turns that hold all the phrases, best first. A phrase's last word may be the beginning of a longer one.
    pub fn find_turns(&self, phrases: &[&str], limit: u32) -> Result<Vec<FoundTurn>> {
        if phrases.is_empty() {
            return Ok(Vec::new());
        }
        let quoted: Vec<_> =
            phrases.iter().map(|phrase| format!("\"{}\"*", phrase.replace(['"', '\0'], " "))).collect();
        self.all(SEARCH, params![quoted.join(" "), MATCH_MARK.to_string(), limit], FoundTurn::read)
    }
}
