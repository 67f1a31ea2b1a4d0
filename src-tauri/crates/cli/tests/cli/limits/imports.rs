use lectern_test_servers::noise;
use serde_json::{Value, json};

use crate::Terminal;

/// 24 MB that would take a gigabyte once parsed.
fn many_values() -> String {
    format!(r#"{{"nodes": [{}0]}}"#, "0,".repeat(12_000_000))
}

#[test]
fn a_canvas() {
    let terminal = Terminal::new();
    let before = terminal.json(&["canvas", "list"]);
    let one_node = |text: &str, lectern: Value| {
        let node = json!({ "id": "a", "type": "text", "text": text, "x": 0, "y": 0, "width": 1, "height": 1, "lectern": lectern });
        json!({ "nodes": [node] }).to_string()
    };
    let chat = json!({ "kind": "chat", "turns": [{ "answer": "[".repeat(4_000_001) }] });
    for (file, code, limit) in [
        (many_values(), "too-large", "1,000,000 JSON values"),
        (json!({ "nodes": vec![0; 5001] }).to_string(), "too-large", "5,000 nodes"),
        (json!({ "edges": vec![0; 5001] }).to_string(), "too-large", "5,000 edges"),
        (one_node(&"a".repeat(200_001), Value::Null), "too-large", "200,000 characters"),
        (one_node("", chat), "too-large", "4 MB"),
        (one_node("", json!({ "kind": "chat", "instructions": "a ".repeat(2001) })), "invalid-input", "2,000"),
        ("[".repeat(500_000), "invalid-input", "recursion limit"),
    ] {
        terminal.write("a.canvas", file);
        terminal.assert_refuses(&["canvas", "import", "a.canvas"], code, limit);
    }
    terminal.write_huge("a.canvas");
    terminal.assert_refuses(&["canvas", "import", "a.canvas"], "too-large", "64 MB");
    terminal.assert_refuses(&["canvas", "import", "/dev/zero"], "invalid-input", "not a file");
    assert_eq!(terminal.json(&["canvas", "list"]), before);
}

#[test]
fn a_canvas_just_within_the_limits() {
    let (terminal, text) = (Terminal::new(), "A note. ".repeat(1570));
    let note = |id: usize| json!({ "id": id.to_string(), "type": "text", "text": text, "x": 0, "y": 0, "width": 1, "height": 1 });
    terminal.write("a.canvas", json!({ "nodes": (0..5000).map(note).collect::<Vec<_>>() }).to_string());
    terminal.capped_json(&["canvas", "import", "a.canvas"]);
    assert_eq!(terminal.json(&["canvas", "list"]).as_array().unwrap().len(), 2);
}

#[test]
fn a_ledger() {
    let terminal = Terminal::new();
    terminal.write("small.json", r#"{"nodes": [{"id": "n1", "statement": "Majorities meet", "kind": "truth"}]}"#);
    terminal.capped_json(&["learner", "import", "small.json"]);
    let before = terminal.json(&["learner", "export"]);
    terminal.write_huge("huge.json");
    terminal.write("many.json", many_values());
    // The dearest values there are, and just few enough to be parsed.
    let nested = format!("{}0{},", r#"{"":"#.repeat(99), "}".repeat(99));
    terminal.write("nested.json", format!(r#"{{"nodes": [{}0]}}"#, nested.repeat(9990)));

    for file in ["huge.json", "/dev/zero", "-"] {
        terminal.assert_refuses(&["learner", "import", file], "too-large", "64 MB");
    }
    terminal.assert_refuses(&["learner", "import", "many.json"], "too-large", "1,000,000 JSON values");
    terminal.assert_refuses(&["learner", "import", "nested.json"], "invalid-input", "nodes[0] is wrong");
    assert_eq!(terminal.json(&["learner", "export"]), before);
}

#[test]
fn rules() {
    let terminal = Terminal::with_labs();
    terminal.write("few", "src/\n");
    terminal.capped_json(&["repo", "filter", "labs", "--rules", "few"]);
    terminal.write_huge("huge");
    terminal.write("many", "a\n".repeat(10_001));

    for file in ["huge", "/dev/zero", "-"] {
        terminal.assert_refuses(&["repo", "filter", "labs", "--rules", file], "too-large", "1 MB");
    }
    terminal.assert_refuses(&["repo", "filter", "labs", "--rules", "many"], "invalid-rule", "10,000 rules");
    terminal.write("wild", "*.abc\n".repeat(4001));
    terminal.assert_refuses(&["repo", "filter", "labs", "--rules", "wild"], "invalid-rule", "20,000 bytes");
    assert_eq!(terminal.json(&["repo", "list"])[0]["rules"], "src/\n");
}

/// In one matcher, these would take over a gigabyte.
#[test]
fn as_many_rules_with_wildcards_as_are_allowed() {
    let terminal = Terminal::new();
    let digits = |seed| noise(seed, 4).replace('\n', "");
    (0..40).for_each(|n| terminal.write(&format!("labs/{}", digits(n)), ""));
    let rule = |n| digits(n).chars().take(4).map(|digit| format!("*{digit}?")).collect::<String>() + "\n";
    terminal.write("rules", (100..1760).map(rule).collect::<String>());
    terminal.json(&["repo", "add", "./labs"]);
    terminal.capped_json(&["repo", "filter", "labs", "--rules", "rules"]);
    assert_eq!(terminal.capped_json(&["repo", "files", "labs"]).as_array().unwrap().len(), 40);
}

#[test]
fn a_message_an_address_a_token_and_a_key() {
    let terminal = Terminal::with_labs();
    terminal.write_huge("key");
    terminal.assert_refuses(&["prompt", "-"], "message-too-long", "4 MB");
    terminal.assert_refuses(&["prompt", &"@git:labs ".repeat(1001)], "message-too-long", "1,000 mentions");
    terminal.assert_refuses(&["prompt", &"word ".repeat(9000), "--budget", "8000"], "message-too-long", "8,000");
    terminal.assert_refuses(&["repo", "add", &"a".repeat(16_001)], "invalid-url", "16,000 bytes");
    terminal.assert_refuses(&["repo", "add", &terminal.url(), "--alias", &"a".repeat(49)], "invalid-alias", "48");
    terminal.assert_refuses(&["token", "add", &terminal.git.host()], "too-large", "1 MB");
    terminal.assert_refuses(&["key", "add", "laptop", "--file", "key"], "invalid-key", "no SSH key");

    let punctuated = format!("@git:labs:README.md{}", ".".repeat(60_000));
    assert_eq!(terminal.capped_json(&["prompt", &punctuated])["files"][0]["path"], "README.md");
}

#[test]
fn a_syllabus() {
    let terminal = Terminal::new();
    terminal.write_huge("syllabus.pdf");
    terminal.assert_refuses(&["course", "syllabus", "syllabus.pdf", "--code", "CS101"], "too-large", "64 MB");
    assert_eq!(terminal.json(&["course", "list"]), json!([]));
}

#[test]
fn a_calendar_past_a_limit_is_refused() {
    let terminal = Terminal::new();
    terminal.write_huge("huge.ics");
    let daily = "BEGIN:VEVENT\nSUMMARY:Log due\nDTSTART:20270104\nRRULE:FREQ=DAILY\nEND:VEVENT\n";
    terminal.write("daily.ics", format!("BEGIN:VCALENDAR\n{}END:VCALENDAR\n", daily.repeat(100_000)));

    terminal.assert_refuses(&["course", "feed", "add", "DS300", "huge.ics"], "too-large", "16 MiB");
    terminal.assert_refuses(&["course", "feed", "add", "DS300", "daily.ics"], "too-large", "10,000 deadlines");
}
