//! Notes: the student's own text on a canvas.

use lectern_types::{NodeId, Result};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::columns::{Encoded, decoded};
use crate::{Tx, gone};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NoteRow {
    pub node: NodeId,
    pub text: String,
    /// As in JSON Canvas: `1` to `6`, or `#rrggbb`.
    pub color: Option<String>,
    pub width: f64,
    pub height: f64,
}

impl Tx<'_> {
    pub fn note(&self, node: NodeId) -> Result<NoteRow> {
        let found = self.first(
            "SELECT notes.* FROM notes JOIN nodes ON nodes.id = node_id WHERE node_id = ? AND deleted_at IS NULL",
            [Encoded(node)],
            |row| {
                Ok(NoteRow {
                    node: decoded(row, "node_id")?,
                    text: row.get("text")?,
                    color: row.get("color")?,
                    width: row.get("width")?,
                    height: row.get("height")?,
                })
            },
        )?;
        found.ok_or_else(|| gone("note"))
    }

    /// Adds the note, or changes it.
    pub fn save_note(&self, note: &NoteRow) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?)",
            params![Encoded(note.node), note.text, note.color, note.width, note.height],
        )
    }
}
