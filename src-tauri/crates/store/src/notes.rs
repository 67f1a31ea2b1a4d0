//! Notes: the student's own text on a canvas.

use lectern_types::{NodeId, Result};
use serde::{Deserialize, Serialize};

use crate::Tx;
use crate::columns::{Columns, Encoded, columns};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NoteRow {
    pub node: NodeId,
    pub text: String,
    /// As in JSON Canvas: `1` to `6`, or `#rrggbb`.
    pub color: Option<String>,
    pub width: f64,
    pub height: f64,
}

columns!(NoteRow {
    plain: text, color, width, height;
    encoded: node = "node_id";
});

impl Tx<'_> {
    pub fn note(&self, node: NodeId) -> Result<NoteRow> {
        let sql = "SELECT notes.* FROM notes JOIN nodes ON nodes.id = node_id WHERE node_id = ? AND deleted_at IS NULL";
        self.one("note", sql, [Encoded(node)], NoteRow::read)
    }

    /// Adds the note, or changes it.
    pub fn save_note(&self, note: &NoteRow) -> Result<()> {
        self.upsert("notes", &["node_id"], note.values(), &[])
    }
}
