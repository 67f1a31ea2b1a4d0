use std::fs;

use serde_json::{Value, json};

use crate::{Terminal, tokens};

fn ledger() -> Value {
    json!({
        "nodes": [
            { "id": "[1]", "statement": "Any two majorities share a member", "kind": "truth" },
            { "id": "nø 2", "statement": "Paxos chooses one value", "kind": "truth", "course": "DS300" },
        ],
        "edges": [{ "from": "[1]", "to": "nø 2", "type": "requires" }],
        "events": [
            { "node": "[1]", "kind": "correct", "at": "2026-02-01T10:00:00Z" },
            { "node": "[1]", "kind": "missed", "at": "2026-02-08T10:00:00Z" },
        ],
    })
}

fn with_ledger() -> Terminal {
    let terminal = Terminal::new();
    assert_eq!(
        terminal.piped(&["learner", "import", "-"], &ledger().to_string()).out,
        "Added 2 nodes, 1 edge and 2 events.\n"
    );
    terminal
}

#[test]
fn a_ledger_comes_back_as_it_went_in_and_a_second_import_adds_nothing() {
    let terminal = with_ledger();
    // As PowerShell's `>` saves it.
    let wide: Vec<u8> = format!("\u{feff}{:#}\r\n", ledger()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(terminal.folder.path().join("ledger.json"), wide).unwrap();
    let added = terminal.json(&["learner", "import", "ledger.json"]);
    assert_eq!(added, json!({ "nodes": 0, "edges": 0, "events": 0, "corrections": 0 }));
    assert_eq!(serde_json::from_str::<Value>(&terminal.run(&["learner", "export"]).out).unwrap(), ledger());
}

#[test]
fn an_import_with_one_fault_adds_nothing() {
    let (terminal, mut file) = (Terminal::new(), ledger());
    file["events"][1]["node"] = json!("n9");
    fs::write(terminal.folder.path().join("ledger.json"), file.to_string()).unwrap();
    assert_eq!(terminal.error(&["learner", "import", "ledger.json"]), "invalid-input");
    assert_eq!(terminal.error(&["learner", "import", "missing.json"]), "file-not-found");
    assert_eq!(terminal.json(&["learner", "export"]), json!({ "nodes": [], "edges": [], "events": [] }));
    assert_eq!(terminal.run(&["learner", "context"]).out, "");
}

#[test]
fn the_context_is_that_of_a_time_and_keeps_to_a_budget() {
    let terminal = with_ledger();
    let context = |more: &[&str]| terminal.run(&[&["learner", "context"], more].concat()).out;
    assert!(context(&[]).contains("• [missed] Any two majorities share a member ([1])\n"));
    assert!(context(&["--as-of", "2026-02-08T10:59:59+01:00"]).contains("• [known] Any two"));
    let budget = tokens(&context(&[])) - 1;
    let cut = context(&["--budget", &budget.to_string()]);
    assert!(tokens(&cut) <= budget && cut.contains("[missed]") && cut.contains("showing 1 of 2 nodes"), "{cut}");
    assert_eq!(terminal.run(&["learner", "context", "--as-of", "yesterday"]).status, 2);

    assert_eq!(terminal.run(&["learner", "erase"]).status, 2);
    terminal.json(&["learner", "erase", "--yes"]);
    assert_eq!(context(&[]), "");
}

#[test]
fn a_prompt_carries_the_graph_only_when_asked_to() {
    let terminal = with_ledger();
    let prompt = |more: &[&str]| terminal.run(&[&["prompt", "Explain Paxos"], more].concat());
    assert!(!prompt(&[]).out.contains("majorities") && prompt(&["--about-me", "on"]).out.contains("majorities"));
    assert_eq!(prompt(&["--about-me", "sometimes"]).status, 2);
}
