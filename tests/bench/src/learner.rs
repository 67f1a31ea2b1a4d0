//! How long a graph of 10,000 nodes takes to derive and to write.

use jiff::Timestamp;
use lectern_learner::{Edge, EdgeType, Event, EventKind, Graph, Ledger, Node, NodeKind, block};
use lectern_prompt::count;

use crate::report::{Report, median, time};

const NODES: usize = 10_000;
const RUNS: usize = 11;

/// Each node has two prerequisites and three events, and one in twenty is a hotspot.
fn ledger() -> Ledger {
    let mut ledger = Ledger::default();
    for number in 0..NODES {
        let id = format!("n{number}");
        let statement =
            format!("Protocol {} keeps invariant {number} while replica {} is down", number % 97, number % 7);
        ledger.nodes.push(Node::new(&id, statement, NodeKind::Truth));
        for before in [1, 37].into_iter().filter_map(|step| number.checked_sub(step)) {
            ledger.edges.push(Edge { from: format!("n{before}"), to: id.clone(), r#type: EdgeType::Requires });
        }
        let last = if number % 20 == 0 { EventKind::Missed } else { EventKind::Correct };
        for (second, kind) in (0..).zip([EventKind::Taught, EventKind::DontKnow, last]) {
            ledger.events.push(Event::new(&id, kind, Timestamp::constant(second, 0)));
        }
    }
    ledger
}

pub fn run(report: &mut Report) {
    let ledger = ledger();
    let graph = Graph::of(&ledger, None);
    let question = "Why does protocol 12 need a replica?";
    let mut row = |what: &str, work: &dyn Fn()| report.figure(what, median((0..RUNS).map(|_| time(work).0)));
    row("Learner graph of 10,000 nodes: derive the states", &|| drop(Graph::of(&ledger, None)));
    row("Learner graph: write the whole block", &|| drop(block::whole(&graph, "")));
    row("Learner graph: write 2,000 tokens for a question", &|| drop(block::within(&graph, question, 2000, count)));
}
