use std::collections::BTreeSet;

use lectern_learner::EventKind::{Correct, DontKnow, Missed};
use lectern_learner::tutor::{Done, Lesson, Origin, Passage, instructions, parse_actions};
use lectern_learner::{ConceptSource, Graph, Ledger, State};
use lectern_types::Result;
use serde_json::{Value, json};

use crate::{day, ledger};

const QUORUMS: &str = "Any two majorities share a member";

fn start() -> Ledger {
    ledger(&[("q", QUORUMS)], &[], &[("q", Missed, 0)])
}

fn apply(ledger: &Ledger, seed: u64, action: &Value) -> Result<Done> {
    let source = |path: String| ConceptSource { repo: None, alias: "labs".to_owned(), path, lines: None, quote: None };
    let locate = |passage: &Passage| Origin { course: None, source: passage.file.clone().map(source) };
    let lesson = Lesson { graph: &Graph::of(ledger, None), now: day(1), chat: None, seed, locate: &locate };
    lesson.apply(&parse_actions(&action.to_string())?[0])
}

fn record(ledger: &mut Ledger, action: &Value) {
    let added = apply(ledger, 1, action).unwrap().additions;
    ledger.nodes.extend(added.nodes);
    ledger.edges.extend(added.edges);
    ledger.events.extend(added.events);
}

fn after(action: &Value) -> Graph {
    let mut ledger = start();
    record(&mut ledger, action);
    Graph::of(&ledger, None)
}

fn quiz(concept: Value, question: &str) -> Value {
    let wrong = ["None", "All", "All", "I don’t know."];
    json!({ "action": "quiz", "concept": concept, "question": question, "correct": "At least one", "wrong": wrong })
}

#[test]
fn proposals_link_by_id_or_statement_and_a_known_one_gains_the_source() {
    let action = json!({ "action": "propose_concepts", "concepts": [
        { "statement": "Paxos is safe", "requires": ["q", "Promises are kept", "Ballots are ordered"], "file": "lab4.md" },
        { "statement": "Promises are kept", "requires": null },
        { "statement": QUORUMS.to_lowercase(), "file": "lab4.md" },
    ] });
    let graph = after(&action);
    assert_eq!((graph.concepts.len(), graph.links.len()), (4, 3));
    assert_eq!(graph.by_id("q").unwrap().sources[0].path, "lab4.md");

    let mut twice = start();
    record(&mut twice, &action);
    assert_eq!(apply(&twice, 2, &action).unwrap().additions.nodes, []);
}

#[test]
fn a_lesson_and_a_misconception_are_recorded() {
    let taught = after(&json!({ "action": "mark_taught", "concept": format!("• [missed] {QUORUMS} (q)") }));
    assert_eq!(
        (taught.concepts.len(), taught.concepts[0].events.len(), taught.concepts[0].state()),
        (1, 2, State::Missed)
    );
    let noted = after(&json!({ "action": "note_misconception", "statement": "Half is enough", "contradicts": "q" }));
    assert!(noted.by_statement("Half is enough").unwrap().is_hotspot());
    assert_eq!(noted.dependents(0), [1]);
}

#[test]
fn a_quiz_is_tied_to_a_concept_even_when_the_model_names_none() {
    let node = |concept: Value, question| apply(&start(), 1, &quiz(concept, question)).unwrap().quiz.unwrap().node;
    assert_eq!(node(json!("q"), "How many?"), "q");
    assert_eq!(node(json!(QUORUMS), "How many?"), "q");
    assert_eq!(node(Value::Null, "How many members do two majorities share?"), "q");
    assert_eq!(node(json!("n99"), "How many members do two majorities share?"), "q");
    assert!(after(&quiz(Value::Null, "How many leaders?")).by_statement("How many leaders? At least one").is_some());
}

#[test]
fn options_are_shuffled_and_graded() {
    let mut places = BTreeSet::new();
    for seed in 0..30 {
        let quiz = apply(&start(), seed, &quiz(json!("q"), "How many?")).unwrap().quiz.unwrap();
        assert_eq!((quiz.options.len(), quiz.options[quiz.correct].as_str()), (3, "At least one"));
        let picks = [Some(quiz.correct), Some((quiz.correct + 1) % 3), None, Some(3)];
        assert_eq!(picks.map(|picked| quiz.grade(picked).ok()), [Some(Correct), Some(Missed), Some(DontKnow), None]);
        places.insert(quiz.correct);
    }
    assert_eq!(places.len(), 3);
}

#[test]
fn what_is_malformed_is_refused() {
    let cases = [
        (json!({ "action": "mark_known", "concept": "q" }), "unknown variant"),
        (json!([{ "action": "mark_taught", "concept": "q" }, { "action": "quiz" }]), "missing field"),
        (json!({ "action": "mark_taught", "concept": "n99" }), "no concept with the id"),
        (json!({ "action": "propose_concepts", "concepts": [{ "statement": " " }] }), "cannot be empty"),
        (json!({ "action": "propose_concepts", "concepts": [{ "statement": "so ".repeat(200) }] }), "500 is the most"),
        (json!({ "action": "note_misconception", "statement": QUORUMS }), "recorded as true"),
        (json!({ "action": "quiz", "question": "Why?", "correct": "So", "wrong": [] }), "1 to 5 wrong"),
        (json!({ "action": "quiz", "question": "Why?", "correct": "So", "wrong": ["So "] }), "also among"),
    ];
    for (action, cause) in cases {
        let message = apply(&start(), 1, &action).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_example_for_models_without_tools_is_valid() {
    let told = instructions(false);
    let example = told.split_once("```lectern").unwrap().1.split_once("```").unwrap().0;
    assert_eq!(parse_actions(example).unwrap().len(), 4);
    assert!(!instructions(true).contains("```"));
}
