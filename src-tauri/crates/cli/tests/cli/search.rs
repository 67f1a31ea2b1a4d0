use lectern_test_servers::Hub;
use serde_json::json;

use crate::Terminal;

#[test]
fn search_lists_passages_and_says_when_it_has_only_keywords() {
    let mut terminal = Terminal::new();
    let hub = Hub::start();
    terminal.set("HF_ENDPOINT", &hub.url());
    terminal
        .origin()
        .commit(&[("week 1/parking.md", "\n# Parking\nLeave the vehicle outside.\n"), ("a.md", "Parking\n")]);
    terminal.json(&["repo", "add", &terminal.url()]);

    let hits = terminal.json(&["search", "labs", "parking", "--limit", "1"]);
    let fields = ["path", "start_line", "end_line", "text"].map(|field| hits[0][field].clone());
    assert_eq!(json!(fields), json!(["week 1/parking.md", 2, 3, "# Parking\nLeave the vehicle outside.\n"]));
    assert_eq!(hits.as_array().unwrap().len(), 1);
    insta::assert_snapshot!(terminal.transcript(&[
        &["search", "labs", "car"],
        &["search-model", "install"],
        &["search", "labs", "car"],
        &["search-model", "remove"],
        &["search", "labs", " "],
        &["search", "lab", "car"],
    ]));
}
