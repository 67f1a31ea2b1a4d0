//! Which concepts the block shows.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::graph::{Graph, State};

/// A graph of up to this many concepts is shown whole.
pub const SHOW_ALL: usize = 150;
/// The most concepts that a question adds.
const MATCHES: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Weak,
    Question,
    /// A misconception that the latest answer has put right.
    Mended,
    Prerequisite,
    Dependent,
    Known,
    Taught,
    Candidate,
}

/// The indices of the concepts to show, the most diagnostic first.
pub fn select(graph: &Graph, question: &str) -> Vec<usize> {
    let mut matches = vec![usize::MAX; graph.concepts.len()];
    if !question.is_empty() {
        graph.words().matching(question, MATCHES).into_iter().enumerate().for_each(|(rank, at)| matches[at] = rank);
    }
    let hot: Vec<bool> = graph.concepts.iter().map(|concept| concept.is_hotspot()).collect();
    let any_hot = |indices: &[usize]| indices.iter().any(|&index| hot[index]);
    let ranks = graph.concepts.iter().enumerate().filter_map(|(index, concept)| {
        let reason = match concept.state() {
            _ if concept.is_weak() => Reason::Weak,
            _ if matches[index] < MATCHES => Reason::Question,
            _ if hot[index] => Reason::Mended,
            _ if any_hot(graph.dependents(index)) => Reason::Prerequisite,
            _ if any_hot(graph.prerequisites(index)) => Reason::Dependent,
            _ if graph.concepts.len() > SHOW_ALL => return None,
            State::Known => Reason::Known,
            State::Taught => Reason::Taught,
            _ => Reason::Candidate,
        };
        let latest = concept.events.last().map(|event| event.at).or(concept.added);
        Some((reason, matches[index], Reverse(latest), index))
    });
    ranks.sorted_unstable().map(|(.., index)| index).collect()
}
