use std::fs;

use lectern_test_servers::ModelServer;
use serde_json::json;

use crate::{LABS, Terminal, tokens};

#[test]
fn a_prompt_and_its_failures_read_well() {
    let terminal = Terminal::with_labs();
    insta::assert_snapshot!(terminal.transcript(&[
        &["prompt", "Explain @git:labs:src/main.py."],
        &["prompt", "@git:labs:src/mian.py"],
        &["prompt", "@git:labs:.env"],
        &["prompt", "@git:labs:model.bin"],
        &["prompt", "@git:lab"],
        &["prompt", "Hello", "--budget", "10"],
    ]));
}

#[test]
fn the_json_gives_the_exact_count_and_accounts_for_every_file() {
    let terminal = Terminal::with_labs();
    terminal.origin().commit(&[("big.py", "value = compute()\n".repeat(2000))]);
    terminal.json(&["repo", "pull", "labs"]);
    let args = ["prompt", "@git:labs:big.py @git:labs:README.md @git:labs", "--budget", "1k"];
    let prompt = terminal.json(&args);
    let text = prompt["text"].as_str().unwrap();
    assert_eq!(prompt["tokens"], tokens(text));
    assert!((900..=1000).contains(&tokens(text)));
    let files = prompt["files"].as_array().unwrap().iter();
    assert_eq!(
        files
            .map(|file| json!([file["alias"], file["path"], file["status"], file["reason"].is_string()]))
            .collect::<Vec<_>>(),
        [
            json!(["labs", "big.py", "partial", true]),
            json!(["labs", "README.md", "whole", false]),
            json!(["labs", "src/main.py", "omitted", true]),
            json!(["labs", "tests/test_main.py", "omitted", true]),
        ]
    );
    let plain = terminal.run(&args);
    assert_eq!(plain.out, text);
    assert!(
        plain.err.starts_with("warning: Not everything fits") && plain.err.contains("labs/big.py"),
        "{}",
        plain.err
    );
}

#[test]
fn pack_prints_one_repository_and_keeps_nothing() {
    let terminal = Terminal::new();
    terminal.origin().commit(LABS);
    let packed = terminal.run(&["pack", &terminal.url(), "--alias", "w", "--rule", "*.md"]);
    assert_eq!(packed.out, "--- Start of file: w/README.md ---\n# Labs\n--- End of file: w/README.md ---\n\n");
    assert_eq!(terminal.error(&["pack", &terminal.url(), "--rule", "*.go"]), "file-excluded");
    assert_eq!(terminal.error(&["pack", &terminal.url(), "--rule", "["]), "invalid-rule");
    assert_eq!(terminal.error(&["pack", &terminal.url(), "--budget", "5"]), "invalid-input");
    assert_eq!(terminal.json(&["repo", "list"]), json!([]));
    let left = fs::read_dir(terminal.folder.path().join("data")).unwrap().flatten().filter(|it| it.path().is_dir());
    assert_eq!(left.count(), 0);
}

#[test]
fn a_pages_folder_bounds_a_pack_and_a_rule_that_matches_nothing_is_reported() {
    let terminal = Terminal::new();
    terminal.origin().commit(LABS);
    let page = format!("http://{}/course/labs/tree/trunk/src", terminal.git.host());
    let packed = terminal.json(&["pack", &page, "--rule", "*.py", "--rule", "!mian.py"]);
    assert_eq!(
        packed["files"].as_array().unwrap().iter().map(|file| &file["path"]).collect::<Vec<_>>(),
        ["src/main.py"]
    );
    assert_eq!(packed["notices"][0]["text"], "!mian.py matches no file.");
}

#[test]
fn a_message_can_be_piped_in() {
    let terminal = Terminal::with_labs();
    assert!(terminal.piped(&["prompt", "-"], "See @git:labs:README.md").out.contains("# Labs\n"));
}

#[test]
fn a_secret_in_the_message_is_masked_unless_it_is_to_go_as_typed() {
    let (terminal, model) = (Terminal::with_labs(), ModelServer::start());
    terminal.origin().commit(&[("db.py", "password = 'Nordlys42'\n")]);
    terminal.json(&["repo", "pull", "labs"]);
    let (message, base_url) = ("Is @git:labs:db.py like password = 'Fjellvann77'?", model.base_url());
    for flags in [&[][..], &["--as-typed"]] {
        let printed = terminal.run(&[&["prompt", message], flags].concat());
        assert_eq!(printed.err.contains("Masked 1 secret in your message."), flags.is_empty());
        terminal.json(&[&["ask", message, "--base-url", &base_url, "--model", "gpt-4o"], flags].concat());
        for sent in [printed.out, model.requests().pop().unwrap().body.to_string()] {
            assert_eq!((sent.contains("Fjellvann77"), sent.contains("Nordlys42")), (!flags.is_empty(), false));
        }
    }
}

#[test]
fn a_budget_with_room_for_no_file_is_an_error() {
    let terminal = Terminal::new();
    terminal.origin().commit(&[("a.md", "some words\n".repeat(200))]);
    terminal.json(&["repo", "add", &terminal.url()]);
    let bare = terminal.json(&["prompt", "Explain"])["tokens"].as_u64().unwrap();
    for (command, least) in [(["prompt", "@git:labs:a.md"], bare + 10), (["pack", &terminal.url()], 5)] {
        let outcomes = (least..least + 120).step_by(17).map(|budget| {
            let done = terminal.run(&[&command[..], &["--budget", &budget.to_string()]].concat());
            let failed =
                done.status == 1 && done.out.is_empty() && done.err.contains("no room for any file: labs/a.md");
            assert!(failed || (done.status == 0 && done.out.contains("some")), "{budget}: {}{}", done.out, done.err);
            failed
        });
        let outcomes: Vec<bool> = outcomes.collect();
        assert_eq!((outcomes.first(), outcomes.last()), (Some(&true), Some(&false)));
    }
}
