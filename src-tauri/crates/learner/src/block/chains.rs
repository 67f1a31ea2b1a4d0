//! Joins prerequisite edges into chains that are as long as possible.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::graph::Graph;

/// Chains of concepts that cover each `requires` edge among `shown`, which is sorted, exactly once. At a fork a chain
/// takes the longest branch, and it ends where it closes a cycle.
pub fn chains(graph: &Graph, shown: &[usize]) -> Vec<Vec<usize>> {
    let among = |&index: &usize| graph.dependents(index).iter().filter_map(|to| shown.binary_search(to).ok()).collect();
    let mut onward: Vec<Vec<usize>> = shown.iter().map(among).collect();
    let heights = heights(&onward);
    onward.iter_mut().for_each(|ways| ways.sort_by_key(|&to| (heights[to], Reverse(to))));
    // From the top down, so a run starts at a concept only after all that lead to it have passed through.
    let starts = (0..shown.len()).sorted_by_key(|&start| Reverse(heights[start]));

    let mut chains = Vec::new();
    let mut last_run = vec![usize::MAX; shown.len()];
    for start in starts {
        while !onward[start].is_empty() {
            let mut chain = vec![shown[start]];
            let mut at = start;
            while std::mem::replace(&mut last_run[at], chains.len()) != chains.len() && !onward[at].is_empty() {
                // A way back would end the run, so it is taken last.
                let way = onward[at].iter().rposition(|&to| last_run[to] != chains.len()).unwrap_or(0);
                at = onward[at].remove(way);
                chain.push(shown[at]);
            }
            chains.push(chain);
        }
    }
    chains
}

/// The length of the longest path from each node, not counting an edge that closes a cycle.
fn heights(onward: &[Vec<usize>]) -> Vec<usize> {
    let mut has_prerequisite = vec![false; onward.len()];
    onward.iter().flatten().for_each(|&to| has_prerequisite[to] = true);
    let roots = (0..onward.len()).sorted_by_key(|&root| has_prerequisite[root]);

    let mut heights = vec![0; onward.len()];
    let mut seen = vec![false; onward.len()];
    for root in roots {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        // A chain can be as long as the graph, so the search keeps its own stack.
        let mut path = vec![(root, onward[root].iter())];
        while let Some((at, ways)) = path.last_mut() {
            match ways.next() {
                Some(&next) if !std::mem::replace(&mut seen[next], true) => path.push((next, onward[next].iter())),
                Some(_) => {}
                None => {
                    heights[*at] = 1 + onward[*at].iter().map(|&next| heights[next]).max().unwrap_or(0);
                    path.pop();
                }
            }
        }
    }
    heights
}
