//! A canvas's nodes and the edges between them.

use jiff::Timestamp;
use lectern_types::{CanvasId, EdgeId, NodeId, Result};
use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Tx;
use crate::columns::{Columns, Encoded, columns, decoded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NodeKind {
    Repo,
    Chat,
    Note,
}

#[derive(Clone, Copy, Debug)]
pub struct NodeRow {
    pub id: NodeId,
    pub canvas: CanvasId,
    pub kind: NodeKind,
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "Edge")]
pub struct EdgeRow {
    pub id: EdgeId,
    /// A repository's node, or a note.
    pub source: NodeId,
    /// A chat or, from a note, another note.
    pub target: NodeId,
}

columns!(NodeRow {
    plain: x, y;
    encoded: id, canvas = "canvas_id", kind;
});

columns!(EdgeRow {
    encoded: id, source = "source_id", target = "target_id";
});

impl Tx<'_> {
    pub fn nodes(&self, canvas: CanvasId) -> Result<Vec<NodeRow>> {
        let sql = "SELECT * FROM nodes WHERE canvas_id = ? AND deleted_at IS NULL ORDER BY rowid";
        self.all(sql, [Encoded(canvas)], NodeRow::read)
    }

    pub fn node(&self, id: NodeId) -> Result<NodeRow> {
        self.one("node", "SELECT * FROM nodes WHERE id = ? AND deleted_at IS NULL", [Encoded(id)], NodeRow::read)
    }

    pub fn node_even_if_deleted(&self, id: NodeId) -> Result<NodeRow> {
        self.one("node", "SELECT * FROM nodes WHERE id = ?", [Encoded(id)], NodeRow::read)
    }

    pub fn add_node(&self, node: &NodeRow, now: Timestamp) -> Result<()> {
        self.insert("nodes", node.values_with("created_at", now), "")
    }

    pub fn move_node(&self, id: NodeId, x: f64, y: f64) -> Result<()> {
        self.run("UPDATE nodes SET x = ?, y = ? WHERE id = ?", params![x, y, Encoded(id)])
    }

    /// Hides a node with its edges and its repository or chat, or with `None` brings them all back.
    pub fn mark_node_deleted(&self, id: NodeId, at: Option<Timestamp>) -> Result<()> {
        self.run("UPDATE nodes SET deleted_at = ? WHERE id = ?", params![Encoded(at), Encoded(id)])?;
        self.run("UPDATE repos SET deleted_at = ? WHERE node_id = ?", params![Encoded(at), Encoded(id)])
    }

    /// Lets `work` read nodes that are deleted, which they are again afterwards.
    pub fn with_nodes_undeleted<T>(&self, nodes: &[NodeId], work: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut marks = Vec::new();
        for &id in nodes {
            let sql = "SELECT deleted_at FROM nodes WHERE id = ? AND deleted_at IS NOT NULL";
            marks.extend(self.first(sql, [Encoded(id)], |row| decoded(row, "deleted_at"))?.map(|at| (id, at)));
            self.mark_node_deleted(id, None)?;
        }
        let result = work()?;
        marks.into_iter().try_for_each(|(id, at)| self.mark_node_deleted(id, Some(at)))?;
        Ok(result)
    }

    pub fn edges(&self, canvas: CanvasId) -> Result<Vec<EdgeRow>> {
        self.all(
            "SELECT edges.* FROM edges
             JOIN nodes AS source ON source.id = source_id AND source.deleted_at IS NULL
             JOIN nodes AS target ON target.id = target_id AND target.deleted_at IS NULL
             WHERE target.canvas_id = ? ORDER BY edges.rowid",
            [Encoded(canvas)],
            EdgeRow::read,
        )
    }

    pub fn edge(&self, id: EdgeId) -> Result<Option<EdgeRow>> {
        self.first("SELECT * FROM edges WHERE id = ?", [Encoded(id)], EdgeRow::read)
    }

    /// Does nothing if the two are joined already.
    pub fn add_edge(&self, edge: &EdgeRow) -> Result<()> {
        self.insert("edges", edge.values(), "ON CONFLICT DO NOTHING")
    }

    pub fn remove_edge(&self, id: EdgeId) -> Result<()> {
        self.run("DELETE FROM edges WHERE id = ?", [Encoded(id)])
    }
}
