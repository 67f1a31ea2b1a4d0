use jiff::civil::date;
use jiff::tz::{TimeZone, offset};
use lectern_learner::EventKind::{self, Correct, DontKnow, Missed, Taught};
use lectern_learner::readiness::rests_on;
use lectern_learner::review::{Memory, RETENTION, Schedule};
use lectern_learner::{ConceptSource, Graph, NodeKind};

use crate::ledger;

fn memory_in(zone: TimeZone, answers: &[(EventKind, i64)]) -> Option<Memory> {
    let events: Vec<_> = answers.iter().map(|&(kind, at)| ("a", kind, at)).collect();
    Schedule::new(zone).memory(&Graph::of(&ledger(&[("a", "A")], &[], &events), None).concepts[0])
}

fn memory(answers: &[(EventKind, i64)]) -> Memory {
    memory_in(TimeZone::UTC, answers).unwrap()
}

#[test]
fn right_answers_push_the_review_out_and_a_wrong_one_is_due_at_once() {
    assert_eq!(memory_in(TimeZone::UTC, &[(Taught, 0)]), None);
    // FSRS-6 starts a good answer at a stability of 2.3 days.
    assert_eq!(memory(&[(Correct, 0)]).due, date(2026, 2, 3));
    assert_eq!(memory(&[(Correct, 0), (Correct, 2), (Taught, 3)]).due, date(2026, 2, 14));
    assert_eq!(memory(&[(Correct, 0), (Missed, 2)]).due, date(2026, 2, 3));
    assert_eq!(memory(&[(DontKnow, 0), (Correct, 0)]).due, date(2026, 2, 2));
    assert_eq!(memory_in(TimeZone::fixed(offset(13)), &[(Correct, 0)]).unwrap().due, date(2026, 2, 4));
}

#[test]
fn recall_falls_with_time_and_faster_after_a_miss() {
    let (firm, shaky) = (memory(&[(Correct, 0), (Correct, 2)]), memory(&[(Correct, 0), (Missed, 2)]));
    assert!((firm.recall(firm.due) - RETENTION).abs() < 0.01);
    let exam = date(2026, 5, 20);
    assert!(0.0 < shaky.recall(exam) && shaky.recall(exam) < firm.recall(exam) && firm.recall(exam) < RETENTION);
}

#[test]
fn a_lab_rests_on_its_own_concepts_what_they_require_and_the_misconceptions_about_them() {
    let nodes = [
        ("mapped", "An acceptor keeps its promise"),
        ("deep", "Sets can intersect"),
        ("needed", "Quorums overlap"),
        ("later", "Multi-Paxos skips a phase"),
        ("mistaken", "Half is enough"),
        ("spoken", "A proposer retries with a higher ballot"),
        ("foreign", "A proposer picks the ballot"),
        ("scattered", "Retries need a higher deadline"),
    ];
    let edges = [("deep", "needed"), ("needed", "mapped"), ("mapped", "later"), ("needed", "mistaken")];
    let mut ledger = ledger(&nodes, &edges, &[]);
    let path = "lab4/README.md".to_owned();
    ledger.nodes[0].source =
        Some(ConceptSource { repo: None, alias: "labs".to_owned(), path, lines: None, quote: None });
    ledger.nodes[4].kind = NodeKind::Misconception;
    ledger.nodes[6].course = Some("LAW101".to_owned());
    let graph = Graph::of(&ledger, None);
    let text = "Your proposer picks a higher ballot when it retries.\n\nThe deadline is Friday; you need a partner.";
    let found = rests_on(&graph, "DS300", |source| source.path.starts_with("lab4/"), text);
    let ids: Vec<_> = found.into_iter().map(|place| graph.concepts[place].id.as_str()).collect();
    assert_eq!(ids, ["mapped", "spoken", "needed", "deep", "mistaken"]);
}
