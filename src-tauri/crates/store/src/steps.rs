//! Each canvas's edits, for undo and redo. A step's changes are opaque JSON here.

use jiff::Timestamp;
use lectern_types::{CanvasId, NodeId, Result};
use rusqlite::params;
use serde_json::Value;

use crate::Tx;
use crate::columns::{Columns, Encoded, columns, decoded};

#[derive(Clone, Debug)]
pub struct StepRow {
    pub label: String,
    pub changes: Value,
    pub made_at: Timestamp,
}

columns!(StepRow {
    plain: label;
    encoded: changes, made_at;
});

const LAST_DONE: &str = "(SELECT max(number) FROM steps WHERE canvas_id = ? AND undone = 0)";
const FIRST_UNDONE: &str = "(SELECT min(number) FROM steps WHERE canvas_id = ? AND undone = 1)";

impl Tx<'_> {
    pub fn step_to_undo(&self, canvas: CanvasId) -> Result<Option<StepRow>> {
        self.first(&format!("SELECT * FROM steps WHERE number = {LAST_DONE}"), [Encoded(canvas)], StepRow::read)
    }

    pub fn step_to_redo(&self, canvas: CanvasId) -> Result<Option<StepRow>> {
        self.first(&format!("SELECT * FROM steps WHERE number = {FIRST_UNDONE}"), [Encoded(canvas)], StepRow::read)
    }

    /// In the order that Redo would apply them.
    pub fn steps_to_redo(&self, canvas: CanvasId) -> Result<Vec<StepRow>> {
        let sql = "SELECT * FROM steps WHERE canvas_id = ? AND undone = 1 ORDER BY number";
        self.all(sql, [Encoded(canvas)], StepRow::read)
    }

    /// The changes that were kept with a node when it was deleted, for restoring it.
    pub fn restore_changes(&self, node: NodeId) -> Result<Option<Value>> {
        let sql = "SELECT way_back FROM nodes WHERE id = ? AND way_back IS NOT NULL";
        self.first(sql, [Encoded(node)], |row| decoded(row, "way_back"))
    }

    pub fn set_restore_changes(&self, node: NodeId, changes: Option<&Value>) -> Result<()> {
        self.run("UPDATE nodes SET way_back = ? WHERE id = ?", params![Encoded(changes), Encoded(node)])
    }

    pub fn mark_undone(&self, canvas: CanvasId) -> Result<()> {
        self.run(&format!("UPDATE steps SET undone = 1 WHERE number = {LAST_DONE}"), [Encoded(canvas)])
    }

    pub fn mark_redone(&self, canvas: CanvasId) -> Result<()> {
        self.run(&format!("UPDATE steps SET undone = 0 WHERE number = {FIRST_UNDONE}"), [Encoded(canvas)])
    }

    /// The step takes the place of those that were undone. Only the newest `kept` stay.
    pub fn add_step(&self, canvas: CanvasId, step: &StepRow, kept: u32) -> Result<()> {
        self.run(
            "DELETE FROM steps WHERE canvas_id = ?1 AND number NOT IN
                 (SELECT number FROM steps WHERE canvas_id = ?1 AND undone = 0 ORDER BY number DESC LIMIT ?2 - 1)",
            params![Encoded(canvas), kept],
        )?;
        self.insert("steps", step.values_with("canvas_id", canvas), "")
    }
}
