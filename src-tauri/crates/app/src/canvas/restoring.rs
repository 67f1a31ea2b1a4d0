//! Bringing back a deleted node as the student knew it, with what was attached to it.
//!
//! Its attachments may go with it, or after it. And before Undo gets to the step that added a node, it has taken back
//! every later edit of it, which Redo forgets at the next edit. So a deleted node stores what restores it.

use std::collections::{HashMap, HashSet};

use lectern_store::Tx;
use lectern_types::{CanvasId, EdgeId, NodeId, Result, counted};

use super::Canvases;
use crate::nodes::{Change, parse_changes, stored_changes};

impl Canvases {
    /// Brings nodes back with their threads and their attachments, also those that have been deleted.
    pub fn restore_nodes(&self, nodes: Vec<NodeId>) -> Result<()> {
        self.repos.change(|tx| {
            let mut seen = HashSet::new();
            let mut returning = Vec::new();
            let mut edits = Vec::new();
            let mut wanted: Vec<_> = nodes.into_iter().rev().collect();
            while let Some(node) = wanted.pop() {
                if !seen.insert(node) || tx.node(node).is_ok() {
                    continue;
                }
                returning.push(Change::Node { node, present: true });
                for change in restore_changes(tx, node)? {
                    if let Change::Edge { edge, present } = change {
                        // What has been erased for good stays away.
                        if tx.node_even_if_deleted(edge.source).is_err() {
                            continue;
                        }
                        wanted.extend(present.then_some(edge.source));
                        if tx.edge(edge.id)?.is_some() == present {
                            continue;
                        }
                    }
                    edits.push(change);
                }
            }
            let label = format!("Restore {}", counted(returning.len(), "node"));
            self.perform(tx, &label, [returning, edits].concat())
        })
    }
}

/// For nodes that are about to go. `undone` are the changes that Undo has taken back, oldest first.
pub(super) fn store_restore_changes(
    tx: &Tx<'_>,
    canvas: CanvasId,
    leaving: &[NodeId],
    undone: Vec<Change>,
) -> Result<()> {
    if leaving.is_empty() {
        return Ok(());
    }
    let mut by_node: HashMap<NodeId, Vec<Change>> = leaving.iter().map(|&node| (node, Vec::new())).collect();
    let attached = tx.edges(canvas)?.into_iter().map(|edge| Change::Edge { edge, present: true });
    for change in attached.chain(undone).filter(|change| !matches!(change, Change::Node { .. })) {
        by_node.entry(change.subject()).and_modify(|changes| changes.push(change));
    }
    by_node.into_iter().try_for_each(|(node, changes)| tx.set_restore_changes(node, Some(&stored_changes(&changes)?)))
}

/// Of the changes to one edge, only the last is kept.
fn restore_changes(tx: &Tx<'_>, node: NodeId) -> Result<Vec<Change>> {
    let changes = tx.restore_changes(node)?.map(parse_changes).transpose()?.unwrap_or_default();
    let mut edges = HashSet::<EdgeId>::new();
    let is_last = |change: &Change| if let Change::Edge { edge, .. } = change { edges.insert(edge.id) } else { true };
    let mut changes: Vec<_> = changes.into_iter().rev().filter(is_last).collect();
    changes.reverse();
    Ok(changes)
}
