//! The nodes of a canvas, for the parts that add one or look one up.

mod edges;
mod history;

use std::collections::HashSet;

use jiff::Timestamp;
use lectern_store::{ChatRow, NodeKind, NodeRow, RepoNode, RepoRow, Tx};
use lectern_types::{CanvasId, NodeId, Result, clipped};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::edges::leading_to;
pub(crate) use self::history::{
    Change, Choices, add_chat, changes_of, parse_changes, record_added, record_step, stored_changes,
};

/// How long a deleted node's clone is kept, in case the deletion is undone.
pub(crate) const UNDO_DAYS: i64 = 1;

const LONGEST_TITLE: usize = 40;

/// A node and its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Placement {
    pub id: NodeId,
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<&NodeRow> for Placement {
    fn from(node: &NodeRow) -> Self {
        Self { id: node.id, x: node.x, y: node.y }
    }
}

pub(crate) fn new_node(tx: &Tx<'_>, canvas: CanvasId, kind: NodeKind, at: Point, now: Timestamp) -> Result<NodeId> {
    let node = NodeRow { id: NodeId::random(), canvas, kind, x: at.x, y: at.y };
    tx.add_node(&node, now).map(|()| node.id)
}

pub(crate) fn new_chat_node(tx: &Tx<'_>, canvas: CanvasId, at: Point, now: Timestamp) -> Result<NodeId> {
    let node = new_node(tx, canvas, NodeKind::Chat, at, now)?;
    tx.save_chat(&ChatRow::new(node)).map(|()| node)
}

pub(crate) fn repo_of(tx: &Tx<'_>, node: NodeId) -> Result<Option<RepoRow>> {
    tx.repo_at(node)?.map(|repo| tx.repo(repo)).transpose()
}

/// Absent for a node that shows a global repository.
pub(crate) fn own_repo_of(tx: &Tx<'_>, node: NodeId) -> Result<Option<RepoRow>> {
    Ok(repo_of(tx, node)?.filter(|repo| repo.node.is_some()))
}

/// The repositories of the open canvas's nodes, and the global ones.
pub(crate) fn repos_in_view(tx: &Tx<'_>) -> Result<Vec<RepoRow>> {
    let nodes: HashSet<_> = tx.nodes(tx.open_canvas()?.id)?.iter().map(|node| node.id).collect();
    let mut repos = tx.repos()?;
    repos.retain(|row| row.node.is_none_or(|id| nodes.contains(&id)));
    Ok(repos)
}

/// A repository's own node or, for a global one, the node of the open canvas that shows it.
pub(crate) fn node_in_view(tx: &Tx<'_>, row: &RepoRow) -> Result<Option<RepoNode>> {
    match row.node {
        Some(node) => Ok(Some(RepoNode { node: tx.node(node)?, former_alias: None })),
        None => Ok(tx.repo_nodes(tx.open_canvas()?.id)?.remove(&row.id)),
    }
}

/// The first line that has words, without the marks of Markdown at its ends.
pub(crate) fn note_title(text: &str) -> String {
    let mut lines = text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || "#>*-_`".contains(c)));
    clipped(lines.find(|line| !line.is_empty()).unwrap_or("Empty note"), LONGEST_TITLE)
}
