//! Following edges back to where they begin.

use std::collections::{HashMap, HashSet};

use lectern_store::EdgeRow;
use lectern_types::NodeId;

/// `ends`, and the nodes from which edges lead to them. Each comes after those that lead to it, except in a cycle.
pub(crate) fn leading_to(edges: &[EdgeRow], ends: &[NodeId]) -> Vec<NodeId> {
    // For each node, the sources that are yet to be followed, the next one last.
    let mut sources: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
    edges.iter().rev().for_each(|edge| sources.entry(edge.target).or_default().push(edge.source));
    let mut order = Vec::new();
    let mut seen = HashSet::new();
    let mut path = Vec::new();
    for &end in ends {
        path.extend(seen.insert(end).then_some(end));
        while let Some(&node) = path.last() {
            match sources.get_mut(&node).and_then(Vec::pop) {
                Some(source) => path.extend(seen.insert(source).then_some(source)),
                None => order.extend(path.pop()),
            }
        }
    }
    order
}
