use std::fs;

use lectern_test_servers::{ModelServer, Reply};

use crate::Terminal;

fn log(terminal: &Terminal) -> String {
    fs::read_to_string(terminal.json(&["log"])["path"].as_str().unwrap()).unwrap()
}

#[test]
fn the_log_tells_of_pulls_and_requests_and_holds_nothing_private() {
    let (mut terminal, model) = (Terminal::new(), ModelServer::start());
    terminal.set("LECTERN_PASSPHRASE", "private passphrase");
    terminal.set("LECTERN_API_KEY", "private-key");
    terminal.origin().commit(&[("notes.md", "private text\n")]);
    terminal.git.require_token(Some("private-token"));
    let with_token = |token| terminal.url().replace("//", &format!("//oauth2:{token}@"));
    assert_eq!(terminal.error(&["repo", "add", &with_token("private-mistake")]), "auth-failed");
    terminal.json(&["repo", "add", &with_token("private-token")]);

    let server = model.base_url();
    let ask = |message| ["ask", message, "--base-url", &server, "--model", "gpt-4o"];
    model.push(Reply::text("private answer"));
    terminal.json(&ask("private question on @git:labs:notes.md"));
    model.push(Reply::Status { status: 400, message: "cannot answer a private question".to_owned() });
    assert_eq!(terminal.run(&ask("private question")).status, 1);
    assert_eq!(terminal.error(&ask("@git:labs:private.md")), "file-not-found");

    let (log, host) = (log(&terminal), terminal.git.host());
    for parts in [
        &["INFO  command[", "started", env!("CARGO_PKG_VERSION"), std::env::consts::OS, "task=\"repo\""][..],
        &["migrating", "from=0"],
        &["WARN", "could not pull", &host, "error=auth-failed"],
        &["pulled", &host, "ms="],
        &["model request", "provider=", "model=\"gpt-4o\"", "ms="],
        &["model server refused", "status=400"],
        &["could not finish the command error=file-not-found"],
    ] {
        assert!(log.lines().any(|line| parts.iter().all(|part| line.contains(part))), "{parts:?} in\n{log}");
    }
    assert!(!log.contains("private") && !log.contains("oauth2"), "{log}");
}

#[test]
fn a_log_that_cannot_be_written_changes_nothing() {
    let terminal = Terminal::with_labs();
    let before = terminal.transcript(&[&["prompt", "@git:labs:README.md"], &["repo", "pull", "none"]]);
    let path = terminal.folder.path().join("data/lectern.log");
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    assert_eq!(terminal.transcript(&[&["prompt", "@git:labs:README.md"], &["repo", "pull", "none"]]), before);
}

#[test]
fn the_log_can_be_found_when_the_database_cannot_be_opened() {
    let terminal = Terminal::new();
    fs::write(terminal.folder.path().join("data/lectern.db"), "not a database ".repeat(500)).unwrap();
    assert_eq!(terminal.error(&["repo", "list"]), "data-damaged");
    assert!(log(&terminal).contains("error=data-damaged cause="));
}
