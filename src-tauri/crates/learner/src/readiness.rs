//! Which concepts an assignment rests on.

use std::collections::BTreeSet;

use crate::graph::Graph;
use crate::ledger::{ConceptSource, NodeKind};

/// How much of a statement one paragraph must hold for the statement to be about it.
const COVERED: f32 = 0.7;

/// The concepts that were taken from an assignment's documents or that its `text` speaks of, then all that those
/// require, then the misconceptions about any of them. Another course's concepts count only by source or as
/// prerequisites.
pub fn rests_on(graph: &Graph, course: &str, is_its_own: impl Fn(&ConceptSource) -> bool, text: &str) -> Vec<usize> {
    let concepts = &graph.concepts;
    let sourced = (0..concepts.len()).filter(|&index| concepts[index].sources.iter().any(&is_its_own));
    let spoken_of = text.split("\n\n").flat_map(|paragraph| graph.words().covered(paragraph, COVERED));
    let spoken_of = spoken_of.filter(|&index| concepts[index].courses.is_empty() || concepts[index].is_in(course));

    let mut seen = BTreeSet::new();
    let mut found: Vec<usize> = sourced.chain(spoken_of).filter(|&index| seen.insert(index)).collect();
    let mut next = 0;
    while let Some(&index) = found.get(next) {
        found.extend(graph.prerequisites(index).iter().filter(|&&required| seen.insert(required)));
        next += 1;
    }
    let beside = found.iter().flat_map(|&index| graph.dependents(index)).copied();
    let mistaken: Vec<_> =
        beside.filter(|&it| concepts[it].kind == NodeKind::Misconception && seen.insert(it)).collect();
    found.extend(mistaken);
    found
}
