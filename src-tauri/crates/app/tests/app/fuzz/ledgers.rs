use lectern_app::App;
use lectern_types::Code;
use serde_json::{Value, json};

use super::generate::{Language, words};
use super::run::run;
use super::{assert_readable, open_app};

const STORED: &str = r#"{"nodes": [{"id": "n1", "statement": "Any two majorities share a member", "kind": "truth"}]}"#;
const SEEDS: &[&str] = &[
    "n1",
    "n2",
    "n3",
    "Paxos takes O(n) messages.",
    "2026-02-01T10:00:00.123456789+01:00",
    "9999-12-30T22:00:00Z",
    "-009999-01-02T01:59:59Z",
    "0000-01-01T00:00:00Z",
];

fn ledger() -> Value {
    let at = |day: u8| format!("2026-02-{day:02}T10:00:00Z");
    let source = json!({ "alias": "labs", "path": "a.md", "lines": { "first": 1, "last": 2 }, "quote": "one value" });
    json!({
        "nodes": [
            { "id": "n2", "statement": "Paxos chooses one value", "kind": "truth", "course": "DS300", "source": source },
            { "id": "n3", "statement": "A leader is always right", "kind": "misconception", "added": at(1) },
        ],
        "edges": [{ "from": "n1", "to": "n2", "type": "requires" }, { "from": "n2", "to": "n3", "type": "supports" }],
        "events": [
            { "node": "n1", "kind": "correct", "at": at(1), "via": "tutor", "question": "Why?", "answer": "So" },
            { "node": "n1", "kind": "correct", "at": at(9) },
            { "node": "n2", "kind": "missed", "at": at(2) },
        ],
        "corrections": [
            { "node": "n2", "at": at(3), "change": "restate", "statement": "Any two majorities share a member." },
            { "node": "n3", "at": at(4), "change": "merge", "into": "n2" },
            { "node": "n3", "at": at(5), "change": "undo", "of": at(4) },
            { "node": "n3", "at": at(6), "change": "link", "to": "n1", "type": "requires", "linked": true },
            { "node": "n2", "at": at(7), "change": "disregard", "kind": "missed", "of": at(2) },
            { "node": "n3", "at": at(8), "change": "delete" },
        ],
    })
}

fn check(app: &App, text: &str) {
    app.learner.erase_ledger().and_then(|_| app.learner.import_ledger_bytes(STORED.as_bytes())).unwrap();
    let before = app.learner.ledger().unwrap();
    if let Err(error) = app.learner.import_ledger_bytes(text.as_bytes()) {
        assert_readable(&error);
        return assert_eq!((error.code, app.learner.ledger().unwrap()), (Code::InvalidInput, before));
    }
    let after = app.learner.ledger().unwrap();
    app.learner.import_ledger_bytes(text.as_bytes()).unwrap();
    assert_eq!(app.learner.ledger().unwrap(), after, "a second import added something");
    assert!(lectern_prompt::count(&app.learner.learner_context(None, "Paxos", Some(200)).unwrap()) <= 200);
    app.learner.review(None).unwrap();

    let exported = serde_json::to_vec(&after).unwrap();
    app.learner.erase_ledger().and_then(|_| app.learner.import_ledger_bytes(&exported)).unwrap();
    assert_eq!(app.learner.ledger().unwrap(), after, "its export came back changed");
}

#[test]
fn a_ledger_is_refused_whole_or_comes_back_from_its_export() {
    let ((app, _home), ledgers) = (open_app(), [ledger()]);
    let pieces = words("n1 truth missed taught delete restore ( ) . : - T Z + \" , { } [ ]");
    run(100, |rng| Language { seeds: SEEDS, pieces: &pieces }.json(rng, &ledgers), |text| check(&app, text));
}

#[test]
fn a_refusal_quotes_only_the_start_of_a_long_value() {
    let ((app, _home), long) = (open_app(), "x".repeat(100_000));
    for file in [
        json!({ "nodes": [{ "id": "n1", "statement": "A", "kind": long }] }),
        json!({ "nodes": [{ "id": long, "statement": "", "kind": "truth" }] }),
        json!({ "edges": [{ "from": long, "to": long, "type": "requires" }] }),
        json!({ "nodes": [], &long: [1] }),
    ] {
        assert_readable(&app.learner.import_ledger_bytes(file.to_string().as_bytes()).unwrap_err());
    }
}
