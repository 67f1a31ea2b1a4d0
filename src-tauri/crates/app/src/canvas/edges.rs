//! Edges, and which of them may be made.

use std::collections::{HashMap, HashSet};

use lectern_store::{EdgeRow, NodeKind, NodeRow, Tx};
use lectern_types::{Code, EdgeId, Error, NodeId, Result, counted};

use super::history::Change;
use super::views::Joinable;
use crate::App;

impl App {
    /// Does nothing if the two are joined already.
    pub fn attach(&self, source: NodeId, target: NodeId) -> Result<()> {
        self.change(|tx| {
            let (from, to) = (tx.node(source)?, tx.node(target)?);
            let edges = tx.edges(from.canvas)?;
            if are_joined(&edges, source, target) {
                return Ok(());
            }
            if let Some(refusal) = refusal(&edges, &from, &to) {
                return Err(Error::new(Code::InvalidInput, refusal));
            }
            let edge = EdgeRow { id: EdgeId::random(), source, target };
            self.perform(tx, "Attach", vec![Change::Edge { edge, present: true }])
        })
    }

    pub fn detach(&self, edge: EdgeId) -> Result<()> {
        self.detach_all(vec![edge])
    }

    pub fn detach_all(&self, edges: Vec<EdgeId>) -> Result<()> {
        self.change(|tx| {
            let found: Vec<_> = edges.iter().filter_map(|&edge| tx.edge(edge).transpose()).collect::<Result<_>>()?;
            let label = format!("Remove {}", counted(found.len(), "connection"));
            self.perform(tx, &label, found.into_iter().map(|edge| Change::Edge { edge, present: false }).collect())
        })
    }

    pub fn joinable(&self, node: NodeId) -> Result<Joinable> {
        self.store.read(|tx| {
            let node = tx.node(node)?;
            let (others, edges) = (tx.nodes(node.canvas)?, tx.edges(node.canvas)?);
            let may = |from: &NodeRow, to: &NodeRow| {
                !are_joined(&edges, from.id, to.id) && refusal(&edges, from, to).is_none()
            };
            Ok(Joinable {
                sources: others.iter().filter(|other| may(other, &node)).map(|other| other.id).collect(),
                targets: others.iter().filter(|other| may(&node, other)).map(|other| other.id).collect(),
            })
        })
    }
}

pub(super) fn are_joined(edges: &[EdgeRow], source: NodeId, target: NodeId) -> bool {
    edges.iter().any(|edge| (edge.source, edge.target) == (source, target))
}

/// Why an edge may not be added to these, if it may not.
pub(super) fn refusal(edges: &[EdgeRow], from: &NodeRow, to: &NodeRow) -> Option<&'static str> {
    match (from.kind, to.kind) {
        _ if from.canvas != to.canvas => Some("Those two nodes are on different canvases."),
        (NodeKind::Repo | NodeKind::Note, NodeKind::Chat) => None,
        (NodeKind::Note, NodeKind::Note) => {
            leading_to(edges, from.id).contains(&to.id).then_some("That would lead a note back to itself.")
        }
        _ => Some("An attachment goes from a repository to a chat, or from a note to a chat or to another note."),
    }
}

/// The nodes from which edges lead to `end`, each after those that lead to it, and then `end` itself.
pub(super) fn leading_to(edges: &[EdgeRow], end: NodeId) -> Vec<NodeId> {
    // For each node, the sources that are yet to be followed, the next one last.
    let mut sources: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
    edges.iter().rev().for_each(|edge| sources.entry(edge.target).or_default().push(edge.source));
    let (mut order, mut seen, mut path) = (Vec::new(), HashSet::from([end]), vec![end]);
    while let Some(&node) = path.last() {
        match sources.get_mut(&node).and_then(Vec::pop) {
            Some(source) => path.extend(seen.insert(source).then_some(source)),
            None => order.extend(path.pop()),
        }
    }
    order
}

/// While a note was deleted, the notes on either side of it may have been joined the other way round.
pub(super) fn break_cycles_at(tx: &Tx<'_>, node: NodeId) -> Result<()> {
    let node = tx.node(node)?;
    if node.kind != NodeKind::Note {
        return Ok(());
    }
    let edges = tx.edges(node.canvas)?;
    let before = leading_to(&edges, node.id);
    let mut back = edges.iter().filter(|edge| edge.source == node.id && before.contains(&edge.target));
    back.try_for_each(|edge| tx.remove_edge(edge.id))
}
