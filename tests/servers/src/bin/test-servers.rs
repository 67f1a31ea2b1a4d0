//! Runs a git server and a model server for tests that are not written in Rust.
//!
//! It prints one line of JSON with their addresses. Then it answers each [`Command`] on standard input, one line of
//! JSON each, with `{"ok": value}` (or `{"error": text}` if it cannot read it), and ends when the input does.

use std::collections::BTreeMap;
use std::io;

use lectern_test_servers::{Fault, GitServer, ModelServer, Reply};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Command {
    Commit { repo: String, files: BTreeMap<String, String> },
    Git { repo: String, args: Vec<String> },
    Fault { fault: Fault },
    Reply { reply: Reply },
    Release,
    Requests,
}

fn main() -> io::Result<()> {
    let (git, model) = (GitServer::start(), ModelServer::start());
    println!("{}", json!({ "git_host": git.host(), "git_root": git.root(), "model_url": model.base_url() }));
    for line in io::stdin().lines() {
        let answer = match serde_json::from_str(&line?) {
            Ok(command) => json!({ "ok": run(command, &git, &model) }),
            Err(cause) => json!({ "error": cause.to_string() }),
        };
        println!("{answer}");
    }
    Ok(())
}

fn run(command: Command, git: &GitServer, model: &ModelServer) -> Value {
    match command {
        Command::Commit { repo, files } => {
            let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text)).collect();
            return json!(git.repo(&repo).commit(&files));
        }
        Command::Git { repo, args } => {
            return json!(git.repo(&repo).git(&args.iter().map(String::as_str).collect::<Vec<_>>()));
        }
        Command::Requests => return json!(model.requests()),
        Command::Fault { fault } => git.set_fault(fault),
        Command::Reply { reply } => model.push(reply),
        Command::Release => model.release(),
    }
    Value::Null
}
