//! Edges, and which of them may be made.

use std::collections::{HashMap, HashSet};

use lectern_store::{EdgeRow, NodeKind, NodeRow};
use lectern_types::{EdgeId, Error, NodeId, Result, counted};

use super::{Canvases, Joinable};
use crate::nodes::{Change, leading_to};

impl Canvases {
    /// Does nothing if the two are joined already.
    pub fn attach(&self, source: NodeId, target: NodeId) -> Result<()> {
        self.repos.change(|tx| {
            let (from, to) = (tx.node(source)?, tx.node(target)?);
            let edges = tx.edges(from.canvas)?;
            if edges.iter().any(|edge| (edge.source, edge.target) == (source, target)) {
                return Ok(());
            }
            if let Some(refusal) = refusal(&from, &to) {
                return Err(Error::invalid(refusal));
            }
            if leading_to(&edges, &[source]).contains(&target) {
                return Err(Error::invalid("That would lead a note back to itself."));
            }
            let edge = EdgeRow { id: EdgeId::random(), source, target };
            self.perform(tx, "Attach", vec![Change::Edge { edge, present: true }])
        })
    }

    pub fn detach(&self, edges: Vec<EdgeId>) -> Result<()> {
        self.repos.change(|tx| {
            let found: Vec<_> = edges.iter().filter_map(|&edge| tx.edge(edge).transpose()).collect::<Result<_>>()?;
            let label = format!("Remove {}", counted(found.len(), "connection"));
            self.perform(tx, &label, found.into_iter().map(|edge| Change::Edge { edge, present: false }).collect())
        })
    }

    pub fn joinable(&self, node: NodeId) -> Result<Joinable> {
        self.base.read(|tx| {
            let node = tx.node(node)?;
            let others = tx.nodes(node.canvas)?;
            let edges = tx.edges(node.canvas)?;
            let turned: Vec<_> =
                edges.iter().map(|&it| EdgeRow { source: it.target, target: it.source, ..it }).collect();
            // A node cannot be joined to those that it is joined to already, nor so that a cycle forms.
            let open = |along: &[EdgeRow], against: &[EdgeRow], fits: &dyn Fn(&NodeRow) -> bool| -> Vec<NodeId> {
                let joined = along.iter().filter(|edge| edge.target == node.id).map(|edge| edge.source);
                let barred: HashSet<_> = joined.chain(leading_to(against, &[node.id])).collect();
                others.iter().filter(|other| fits(other) && !barred.contains(&other.id)).map(|other| other.id).collect()
            };
            Ok(Joinable {
                sources: open(&edges, &turned, &|other| refusal(other, &node).is_none()),
                targets: open(&turned, &edges, &|other| refusal(&node, other).is_none()),
            })
        })
    }
}

/// Why no edge can go from the one to the other, if none can.
pub(super) fn refusal(from: &NodeRow, to: &NodeRow) -> Option<&'static str> {
    match (from.kind, to.kind) {
        _ if from.canvas != to.canvas => Some("Those two nodes are on different canvases."),
        (NodeKind::Repo | NodeKind::Note, NodeKind::Chat) | (NodeKind::Note, NodeKind::Note) => None,
        _ => Some("An attachment goes from a repository to a chat, or from a note to a chat or to another note."),
    }
}

/// The edges to remove so that no cycle goes through `nodes`. A cycle is cut where it leaves the first of them.
pub(super) fn cycle_closers(edges: &[EdgeRow], nodes: &[NodeId]) -> HashSet<EdgeId> {
    let places: HashMap<NodeId, usize> = leading_to(edges, nodes).into_iter().zip(0..).collect();
    let leads_back = |edge: &&EdgeRow| {
        places.get(&edge.source).zip(places.get(&edge.target)).is_some_and(|(source, target)| source >= target)
    };
    edges.iter().filter(leads_back).map(|edge| edge.id).collect()
}
