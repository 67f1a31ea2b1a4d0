//! How long a graph of 10,000 nodes takes to derive and to write: `cargo bench -p lectern-learner`.

use std::hint::black_box;
use std::time::Instant;

use jiff::Timestamp;
use lectern_learner::{Edge, EdgeType, Event, EventKind, Graph, Ledger, Node, NodeKind, block};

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

fn time<T>(what: &str, work: impl Fn() -> T) {
    let run = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(run).collect();
    times.sort();
    println!("{what}: {:.1?} (median of {RUNS})", times[RUNS / 2]);
}

fn main() {
    let ledger = ledger();
    let graph = Graph::of(&ledger, None);
    time("derive the states, once after each change", || Graph::of(&ledger, None));
    time("write the whole block", || block::whole(&graph, ""));
    let question = "Why does protocol 12 need a replica?";
    time("write it for a question, in 8,000 bytes", || block::within(&graph, question, 2000, |text| text.len() / 4));
}
