use lectern_learner::EventKind::{Correct, Missed};
use lectern_learner::{Change, ConceptSource, Correction, EdgeType, Graph, Ledger, Node, NodeKind, additions, parse};

use crate::{concepts, day, ledger};

fn three() -> Ledger {
    let nodes = [("a", "Quorums overlap"), ("b", "Majorities intersect"), ("c", "Paxos is safe")];
    ledger(&nodes, &[("a", "b"), ("a", "c"), ("b", "c")], &[("a", Correct, 0), ("b", Missed, 1)])
}

/// Each is made on its own day, from day 10 on.
fn corrected(changes: impl IntoIterator<Item = (&'static str, Change)>) -> Ledger {
    let correction =
        |(at, (node, change)): (i64, (&str, Change))| Correction { node: node.to_owned(), at: day(at), change };
    Ledger { corrections: (10..).zip(changes).map(correction).collect(), ..three() }
}

fn links(ledger: &Ledger) -> Vec<String> {
    let graph = Graph::of(ledger, None);
    graph.links.iter().map(|link| format!("{}{}", graph.concepts[link.from].id, graph.concepts[link.to].id)).collect()
}

#[test]
fn equal_statements_merge_with_their_evidence_and_edges() {
    let nodes = [("a", "Café queues are FIFO"), ("b", " cafe\u{301} queues\nare  fifo."), ("c", "Stacks are not")];
    let ledger = ledger(&nodes, &[("a", "b"), ("a", "c"), ("b", "c")], &[("b", Missed, 0), ("a", Correct, 0)]);
    assert_eq!(concepts(&ledger), ["a known Café queues are FIFO", "c candidate Stacks are not"]);
    assert_eq!(links(&ledger), ["ac"]);
}

#[test]
fn statements_that_mean_different_things_stay_apart() {
    let nodes = [("a", "It is O(n)"), ("b", "It is o(n)"), ("c", "It is n²"), ("d", "It is n2"), ("e", "It is n2!")];
    assert_eq!(concepts(&ledger(&nodes, &[], &[])).len(), 5);
}

#[test]
fn a_merge_keeps_one_statement_and_can_be_undone() {
    let merge = ("b", Change::Merge { into: "a".to_owned() });
    let merged = corrected([merge.clone()]);
    assert_eq!(concepts(&merged), ["c candidate Paxos is safe", "a missed Quorums overlap"]);
    assert_eq!(links(&merged), ["ac"]);
    assert_eq!(Graph::of(&merged, Some(day(9))).concepts.len(), 3);
    assert_eq!(concepts(&corrected([merge.clone(), ("b", Change::Undo { of: day(10) })])), concepts(&three()));
    assert_eq!(concepts(&corrected([merge, ("a", Change::Merge { into: "b".to_owned() })])), concepts(&merged));
}

#[test]
fn a_restated_concept_takes_in_its_old_wording_and_its_equal() {
    let mut ledger = corrected([("b", Change::Restate { statement: "quorums overlap".to_owned() })]);
    ledger.nodes.push(Node::new("again", "Majorities intersect", NodeKind::Truth));
    assert_eq!(concepts(&ledger), ["c candidate Paxos is safe", "b missed quorums overlap"]);
}

#[test]
fn a_deleted_concept_stays_away_until_it_is_restored() {
    let mut deleted = corrected([("b", Change::Delete)]);
    deleted.nodes.push(Node::new("again", "Majorities intersect", NodeKind::Truth));
    assert_eq!((concepts(&deleted).len(), links(&deleted)), (2, vec!["ac".to_owned()]));
    assert_eq!(concepts(&corrected([("b", Change::Delete), ("b", Change::Restore)])), concepts(&three()));
}

#[test]
fn evidence_edges_kind_and_course_can_be_corrected_and_exported() {
    let link = |to: &str, linked| Change::Link { to: to.to_owned(), r#type: EdgeType::Requires, linked };
    let ledger = corrected([
        ("b", Change::Disregard { kind: Missed, of: day(1) }),
        ("a", link("b", false)),
        ("b", link("a", true)),
        ("c", Change::Kind { misconception: true }),
        ("c", Change::Course { course: Some("DS300".to_owned()) }),
        ("a", Change::Delete),
        ("a", Change::Undo { of: day(15) }),
    ]);
    assert_eq!(concepts(&ledger)[0], "b candidate Majorities intersect");
    assert_eq!(links(&ledger), ["bc", "ba", "ac"]);
    let graph = Graph::of(&ledger, None);
    assert!(graph.by_id("c").is_some_and(|concept| concept.is_hotspot() && concept.is_in("ds300")));
    let file = parse(&serde_json::to_string(&ledger).unwrap()).unwrap();
    assert_eq!((&file, additions(&ledger, &file).unwrap()), (&ledger, Ledger::default()));
}

#[test]
fn a_new_answer_outranks_one_from_a_clock_that_ran_ahead() {
    let graph = Graph::of(&three(), None);
    let missed = graph.by_id("b").unwrap();
    assert_eq!(missed.next_time(day(5)), day(5));
    assert!(missed.next_time(day(0)) > day(1) && missed.next_time(day(1)) > day(1));
}

#[test]
fn a_later_answer_revives_a_concept_and_rewording_keeps_a_misconception() {
    let mut answered = corrected([("b", Change::Delete)]);
    answered.events.push(lectern_learner::Event::new("b", Missed, day(11)));
    assert_eq!(concepts(&answered), concepts(&three()));

    let mut reworded = corrected([("a", Change::Restate { statement: "Paxos is safe".to_owned() })]);
    reworded.nodes[2].kind = NodeKind::Misconception;
    assert_eq!(Graph::of(&reworded, None).by_id("a").unwrap().kind, NodeKind::Misconception);
}

/// Work that grew with the square of their number would take many minutes.
#[test]
fn very_many_equal_statements_keep_each_course_and_source_once() {
    let source = |number| ConceptSource {
        repo: None,
        alias: "r".to_owned(),
        path: format!("{number}.md"),
        lines: None,
        quote: None,
    };
    let node = |at: usize| Node {
        course: Some(format!("{}{}", ["DS ", "ds-"][at % 2], at / 2)),
        source: Some(source(at / 2)),
        ..Node::new(at.to_string(), "Majorities overlap", NodeKind::Truth)
    };
    let graph = Graph::of(&Ledger { nodes: (0..60_000).map(node).collect(), ..Ledger::default() }, None);
    let [concept] = &graph.concepts[..] else { panic!("{} concepts", graph.concepts.len()) };
    assert!(concept.courses.iter().cloned().eq((0..30_000).map(|number| format!("DS {number}"))));
    assert!(concept.sources.iter().cloned().eq((0..30_000).map(source)));
}
