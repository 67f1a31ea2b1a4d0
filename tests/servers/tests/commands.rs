//! The protocol that the WebDriver journeys rely on.
#![cfg(test)]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// The greeting, and then the answers.
fn run(commands: &[Value]) -> Vec<Value> {
    let mut servers =
        Command::new(env!("CARGO_BIN_EXE_test-servers")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    for command in commands {
        writeln!(servers.stdin.as_ref().unwrap(), "{command}").unwrap();
    }
    drop(servers.stdin.take());
    let output = String::from_utf8(servers.wait_with_output().unwrap().stdout).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_command_gets_one_line_and_the_end_of_input_cleans_up() {
    let commands = [
        json!({"do": "commit", "repo": "course/labs", "files": {"src/a.py": "answer = 42"}}),
        json!({"do": "git", "repo": "course/labs", "args": ["rev-parse", "trunk"]}),
        json!({"do": "git", "repo": "course/labs", "args": ["show", "trunk:src/a.py"]}),
        json!({"do": "requests"}),
        json!({"do": "explode"}),
        json!({"do": "fault", "fault": "hold-mid-pack"}),
        json!({"do": "reply", "reply": {"kind": "held", "first": "A ", "rest": "majority."}}),
        json!({"do": "reply", "reply": {"kind": "status", "status": 429, "message": "Slow down."}}),
        json!({"do": "release"}),
    ];

    let lines = run(&commands);

    let [greeting, commit, head, file, requests, unknown, rest @ ..] = &lines[..] else { panic!("{lines:?}") };
    assert!(greeting["git_host"].as_str().unwrap().starts_with("127.0.0.1:"));
    assert!(greeting["model_url"].as_str().unwrap().ends_with("/v1"));
    assert!(!Path::new(greeting["git_root"].as_str().unwrap()).exists());
    assert_eq!(commit, head);
    assert_eq!((file, requests), (&json!({"ok": "answer = 42"}), &json!({"ok": []})));
    assert!(unknown["error"].is_string());
    assert_eq!(rest, vec![json!({"ok": null}); 4]);
}

#[cfg(unix)]
#[test]
fn the_ssh_server_starts_once_and_logins_can_be_set_up() {
    let lines = run(&[
        json!({"do": "ssh"}),
        json!({"do": "ssh"}),
        json!({"do": "keygen"}),
        json!({"do": "authorize", "public": "ssh-ed25519 AAAA"}),
        json!({"do": "require-token", "token": "secret"}),
        json!({"do": "require-token", "token": null}),
    ]);

    let [_, ssh, again, key, rest @ ..] = &lines[..] else { panic!("{lines:?}") };
    let text = |answer: &Value, field: &str| answer["ok"][field].as_str().unwrap().to_owned();
    assert_eq!(ssh, again);
    assert!(text(ssh, "url_prefix").ends_with(&format!("@{}/", text(ssh, "host"))));
    assert!(text(ssh, "fingerprint").starts_with("SHA256:"));
    assert!(text(key, "private").contains("PRIVATE KEY") && text(key, "public").starts_with("ssh-ed25519 "));
    assert_eq!(rest, vec![json!({"ok": null}); 3]);
}
