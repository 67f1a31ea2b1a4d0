//! The learner crate, tested through its public functions on ledgers held in memory.
#![cfg(test)]

mod block;
mod corrections;
mod import;
mod properties;
mod review;
mod tutor;

use jiff::Timestamp;
use lectern_learner::{Edge, EdgeType, Event, EventKind, Graph, Ledger, Node, NodeKind};

/// Noon on a day after the first of February 2026.
fn day(number: i64) -> Timestamp {
    Timestamp::from_second(1_769_947_200 + number * 86_400).unwrap()
}

fn requires(from: &str, to: &str) -> Edge {
    Edge { from: from.to_owned(), to: to.to_owned(), r#type: EdgeType::Requires }
}

/// Truths by id and statement, requires edges, and events by their day.
fn ledger(nodes: &[(&str, &str)], edges: &[(&str, &str)], events: &[(&str, EventKind, i64)]) -> Ledger {
    Ledger {
        nodes: nodes.iter().map(|&(id, statement)| Node::new(id, statement, NodeKind::Truth)).collect(),
        edges: edges.iter().map(|(from, to)| requires(from, to)).collect(),
        events: events.iter().map(|&(node, kind, at)| Event::new(node, kind, day(at))).collect(),
        corrections: Vec::new(),
    }
}

/// Each concept as `id state statement`.
fn concepts(ledger: &Ledger) -> Vec<String> {
    let graph = Graph::of(ledger, None);
    graph.concepts.iter().map(|it| format!("{} {} {}", it.id, it.state().word(), it.statement)).collect()
}

/// `n000` to `n<count>`, with statements that sort in that order.
fn numbered(count: usize) -> Ledger {
    let node = |number| Node::new(format!("n{number:03}"), format!("Statement {number:03}"), NodeKind::Truth);
    Ledger { nodes: (0..count).map(node).collect(), ..Ledger::default() }
}

/// The ids on a block's node lines, in order.
fn shown(block: &str) -> Vec<&str> {
    let lines = block.lines().filter(|line| line.starts_with('•'));
    lines.map(|line| line.rsplit_once('(').unwrap().1.split_once(')').unwrap().0).collect()
}

fn runs(block: &str) -> Vec<&str> {
    block.lines().filter(|line| line.contains('→') && !line.starts_with('•')).collect()
}
