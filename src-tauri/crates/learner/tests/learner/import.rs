use lectern_learner::EventKind::Correct;
use lectern_learner::{Ledger, additions, parse};
use serde_json::{Value, json};

use crate::ledger;

fn import(file: &Value) -> lectern_types::Result<Ledger> {
    additions(&ledger(&[("n1", "Quorums overlap")], &[], &[("n1", Correct, 0)]), &parse(&file.to_string())?)
}

#[test]
fn a_refusal_names_the_entry_and_the_cause() {
    let node = |id: &str, statement: &str| json!({ "id": id, "statement": statement, "kind": "truth" });
    let event = |node: &str, kind: &str, at: &str| json!({ "events": [{ "node": node, "kind": kind, "at": at }] });
    let cases = [
        (json!([]), "it has no nodes"),
        (json!({ "nodes": [], "edges": [], "event": [{}] }), "an unknown list, \"event\", and no \"events\""),
        (json!({ "nodes": [["q", "S", "truth", null, null, null]] }), "nodes[0] is not an object"),
        (json!({ "nodes": {} }), "\"nodes\" is not a list"),
        (json!({ "nodes": [node("a", "A"), { "id": "b" }] }), "nodes[1] is wrong: missing field `statement`"),
        (json!({ "nodes": [node("a", " \n")] }), "nodes[0], \"a\", has an empty statement"),
        (json!({ "nodes": [node("n1", "Another")] }), "\"n1\", which belongs to another node, “Quorums overlap”"),
        (json!({ "nodes": [node("a", "A"), node("a", "B")] }), "nodes[1] has the id \"a\""),
        (json!({ "edges": [{ "from": "n1", "to": "n9", "type": "requires" }] }), "edges[0] names the node \"n9\""),
        (json!({ "edges": [{ "from": "n1", "to": "n1", "type": "needs" }] }), "unknown variant `needs`"),
        (event("n9", "correct", "2026-02-01T10:00:00Z"), "events[0] names the node \"n9\""),
        (event("n1", "right", "2026-02-01T10:00:00Z"), "unknown variant `right`"),
        (event("n1", "correct", "2026-02-01T10:00:00"), "events[0] is wrong"),
    ];
    for (file, cause) in cases {
        let message = import(&file).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
    assert!(parse("{\"nodes\": [\n{]}").unwrap_err().message.contains("line 2"));
}

#[test]
fn an_event_is_known_by_its_instant_and_may_name_a_stored_node() {
    let event = |kind: &str| json!({ "node": "n1", "kind": kind, "at": "2026-02-01T13:00:00.000+01:00", "extra": 1 });
    let added = import(&json!({ "events": [event("correct"), event("missed"), event("missed")] })).unwrap();
    assert_eq!(json!(added.events), json!([{ "node": "n1", "kind": "missed", "at": "2026-02-01T12:00:00Z" }]));
}
