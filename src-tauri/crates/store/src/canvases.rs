//! The canvases, and which of them is open.

use jiff::Timestamp;
use lectern_types::{CanvasId, NodeId, Result};
use rusqlite::params;
use serde::Serialize;
use ts_rs::TS;

use crate::columns::{Columns, Encoded, columns, decoded};
use crate::erasure::TURN_HOLDER;
use crate::{NodeKind, Tx};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Canvas {
    pub id: CanvasId,
    pub name: String,
}

/// A canvas, or a chat or note on one, that has been deleted.
#[derive(Clone, Debug)]
pub struct DeletedRow {
    pub canvas: Canvas,
    /// With a note's text, or a chat's title if it has one.
    pub node: Option<(NodeId, NodeKind, Option<String>)>,
    pub at: Timestamp,
}

columns!(Canvas {
    plain: name;
    encoded: id;
});

impl Tx<'_> {
    /// Oldest first.
    pub fn canvases(&self) -> Result<Vec<Canvas>> {
        self.all("SELECT * FROM canvases WHERE deleted_at IS NULL ORDER BY rowid", [], Canvas::read)
    }

    pub fn canvas(&self, id: CanvasId) -> Result<Canvas> {
        self.one("canvas", "SELECT * FROM canvases WHERE id = ? AND deleted_at IS NULL", [Encoded(id)], Canvas::read)
    }

    /// The one that was opened last.
    pub fn open_canvas(&self) -> Result<Canvas> {
        let sql = "SELECT * FROM canvases WHERE deleted_at IS NULL ORDER BY opened DESC, rowid";
        self.one("canvas", sql, [], Canvas::read)
    }

    pub fn mark_canvas_opened(&self, id: CanvasId) -> Result<()> {
        self.run("UPDATE canvases SET opened = (SELECT max(opened) + 1 FROM canvases) WHERE id = ?", [Encoded(id)])
    }

    pub fn add_canvas(&self, canvas: &Canvas, now: Timestamp) -> Result<()> {
        self.insert("canvases", canvas.values_with("created_at", now), "")
    }

    pub fn rename_canvas(&self, id: CanvasId, name: &str) -> Result<()> {
        self.run("UPDATE canvases SET name = ? WHERE id = ?", params![name, Encoded(id)])
    }

    /// x, y and zoom.
    pub fn viewport(&self, canvas: CanvasId) -> Result<Option<[f64; 3]>> {
        let sql = "SELECT viewport FROM canvases WHERE id = ?";
        self.one("canvas", sql, [Encoded(canvas)], |row| decoded(row, "viewport"))
    }

    pub fn set_viewport(&self, canvas: CanvasId, viewport: [f64; 3]) -> Result<()> {
        self.run("UPDATE canvases SET viewport = ? WHERE id = ?", params![Encoded(viewport), Encoded(canvas)])
    }

    /// Hides a canvas with the nodes that are on it, or with `None` brings them all back.
    pub fn mark_canvas_deleted(&self, id: CanvasId, at: Option<Timestamp>) -> Result<()> {
        let sql = "SELECT id FROM nodes WHERE canvas_id = ? AND (deleted_at IS NULL OR deleted_with_canvas)";
        for node in self.all(sql, [Encoded(id)], |row| decoded(row, "id"))? {
            self.mark_node_deleted(node, at)?;
            self.run("UPDATE nodes SET deleted_with_canvas = ? WHERE id = ?", params![at.is_some(), Encoded(node)])?;
        }
        self.run("UPDATE canvases SET deleted_at = ? WHERE id = ?", params![Encoded(at), Encoded(id)])
    }

    /// The deleted canvases that ever had a node and, on the others, the deleted chats and notes that have text in
    /// them or in Undo. Newest first.
    pub fn deleted(&self) -> Result<Vec<DeletedRow>> {
        self.all(
            "SELECT id, name, NULL AS node, NULL AS kind, NULL AS words, deleted_at AS at FROM canvases
             WHERE deleted_at IS NOT NULL AND id IN (SELECT canvas_id FROM nodes) AND id != ?
             UNION ALL
             SELECT canvases.id, name, nodes.id, kind, coalesce(text, title), nodes.deleted_at FROM nodes
             JOIN canvases ON canvases.id = canvas_id AND canvases.deleted_at IS NULL
             LEFT JOIN chats ON chats.node_id = nodes.id
             LEFT JOIN notes ON notes.node_id = nodes.id
             WHERE nodes.deleted_at IS NOT NULL AND (head_id IS NOT NULL OR text != '' OR title IS NOT NULL
                 OR EXISTS (SELECT 1 FROM turns WHERE chat_id = nodes.id)
                 OR instructions != '' OR EXISTS (SELECT 1 FROM json_each(drafts) WHERE value ->> 'text' != '')
                 OR nodes.id IN (SELECT value ->> '$.from.node' FROM steps, json_each(changes)
                                 WHERE value ->> '$.from.text' != ''))
             ORDER BY at DESC",
            [TURN_HOLDER],
            |row| {
                let kind: Option<NodeKind> = decoded(row, "kind")?;
                let words = row.get("words")?;
                let node = decoded::<Option<NodeId>>(row, "node")?.zip(kind).map(|(id, kind)| (id, kind, words));
                Ok(DeletedRow { canvas: Canvas::read(row)?, node, at: decoded(row, "at")? })
            },
        )
    }
}
