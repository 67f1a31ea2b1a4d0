//! Canvases, their nodes and the edges between them.

use jiff::Timestamp;
use lectern_types::{CanvasId, EdgeId, NodeId, Result};
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use crate::columns::{Encoded, decoded};
use crate::{Tx, gone};

#[derive(Clone, Debug)]
pub struct CanvasRow {
    pub id: CanvasId,
    /// x, y and zoom.
    pub viewport: Option<[f64; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NodeKind {
    Repo,
    Chat,
}

#[derive(Clone, Copy, Debug)]
pub struct NodeRow {
    pub id: NodeId,
    pub canvas: CanvasId,
    pub kind: NodeKind,
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct EdgeRow {
    pub id: EdgeId,
    pub source: NodeId,
    pub target: NodeId,
}

fn node(row: &Row<'_>) -> rusqlite::Result<NodeRow> {
    Ok(NodeRow {
        id: decoded(row, "id")?,
        canvas: decoded(row, "canvas_id")?,
        kind: decoded(row, "kind")?,
        x: row.get("x")?,
        y: row.get("y")?,
    })
}

impl Tx<'_> {
    pub fn first_canvas(&self) -> Result<Option<CanvasRow>> {
        self.first("SELECT * FROM canvases WHERE deleted_at IS NULL ORDER BY rowid", [], |row| {
            Ok(CanvasRow { id: decoded(row, "id")?, viewport: decoded(row, "viewport")? })
        })
    }

    pub fn add_canvas(&self, id: CanvasId, name: &str, now: Timestamp) -> Result<()> {
        self.run(
            "INSERT INTO canvases (id, name, created_at) VALUES (?, ?, ?)",
            params![Encoded(id), name, Encoded(now)],
        )
    }

    pub fn set_viewport(&self, canvas: CanvasId, viewport: [f64; 3]) -> Result<()> {
        self.run("UPDATE canvases SET viewport = ? WHERE id = ?", params![Encoded(viewport), Encoded(canvas)])
    }

    pub fn nodes(&self, canvas: CanvasId) -> Result<Vec<NodeRow>> {
        self.all(
            "SELECT * FROM nodes WHERE canvas_id = ? AND deleted_at IS NULL ORDER BY rowid",
            [Encoded(canvas)],
            node,
        )
    }

    pub fn node(&self, id: NodeId) -> Result<NodeRow> {
        let found = self.first("SELECT * FROM nodes WHERE id = ? AND deleted_at IS NULL", [Encoded(id)], node)?;
        found.ok_or_else(|| gone("node"))
    }

    pub fn add_node(&self, node: &NodeRow, now: Timestamp) -> Result<()> {
        self.run(
            "INSERT INTO nodes (id, canvas_id, kind, x, y, created_at) VALUES (?, ?, ?, ?, ?, ?)",
            params![Encoded(node.id), Encoded(node.canvas), Encoded(node.kind), node.x, node.y, Encoded(now)],
        )
    }

    pub fn move_node(&self, id: NodeId, x: f64, y: f64) -> Result<()> {
        self.run("UPDATE nodes SET x = ?, y = ? WHERE id = ?", params![x, y, Encoded(id)])
    }

    /// Hides a node with its edges and its repository or chat, or with `None` brings them all back.
    pub fn mark_node_deleted(&self, id: NodeId, at: Option<Timestamp>) -> Result<()> {
        self.run("UPDATE nodes SET deleted_at = ? WHERE id = ?", params![Encoded(at), Encoded(id)])?;
        self.run("UPDATE repos SET deleted_at = ? WHERE node_id = ?", params![Encoded(at), Encoded(id)])
    }

    pub fn edges(&self, canvas: CanvasId) -> Result<Vec<EdgeRow>> {
        self.all(
            "SELECT edges.* FROM edges
             JOIN nodes AS source ON source.id = source_id AND source.deleted_at IS NULL
             JOIN nodes AS target ON target.id = target_id AND target.deleted_at IS NULL
             WHERE target.canvas_id = ? ORDER BY edges.rowid",
            [Encoded(canvas)],
            |row| {
                Ok(EdgeRow {
                    id: decoded(row, "id")?,
                    source: decoded(row, "source_id")?,
                    target: decoded(row, "target_id")?,
                })
            },
        )
    }

    /// Does nothing if the two are joined already.
    pub fn add_edge(&self, edge: &EdgeRow) -> Result<()> {
        self.run(
            "INSERT INTO edges VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            params![Encoded(edge.id), Encoded(edge.source), Encoded(edge.target)],
        )
    }

    pub fn remove_edge(&self, id: EdgeId) -> Result<()> {
        self.run("DELETE FROM edges WHERE id = ?", [Encoded(id)])
    }
}
