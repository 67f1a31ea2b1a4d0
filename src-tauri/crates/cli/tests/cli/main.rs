//! The `lectern` command, run as a script would run it.
#![cfg(test)]

mod ask;
mod calendars;
mod completions;
mod courses;
#[cfg(unix)]
mod credentials;
mod damage;
#[cfg(unix)]
mod data_folder;
mod documents;
mod exploring;
mod learner;
#[cfg(target_os = "linux")]
mod limits;
mod log;
mod mishaps;
mod models;
mod prompts;
mod repos;
mod search;

use std::process::{Command, Stdio};

use lectern_test_servers::{GitServer, Origin};
use serde_json::Value;
use tempfile::TempDir;

const LABS: &[(&str, &str)] = &[
    ("README.md", "# Labs\n"),
    ("src/main.py", "print('one')\r\nprint('two')"),
    ("tests/test_main.py", "assert True\n"),
    (".env", "PASSWORD=hunter2\n"),
    ("model.bin", "\0\0\x01"),
];

/// The command in a sealed environment, with a git server that it trusts.
struct Terminal {
    git: GitServer,
    /// The current folder, and the user's home.
    folder: TempDir,
    env: Vec<(String, String)>,
}

struct Done {
    status: i32,
    out: String,
    err: String,
}

impl Terminal {
    fn new() -> Self {
        let terminal = Self { git: GitServer::start(), folder: tempfile::tempdir().unwrap(), env: Vec::new() };
        terminal.json(&["host", "trust", &terminal.git.host()]);
        terminal
    }

    fn with_labs() -> Self {
        let terminal = Self::new();
        terminal.origin().commit(LABS);
        terminal.json(&["repo", "add", &terminal.url()]);
        terminal
    }

    fn origin(&self) -> Origin {
        self.git.repo("course/labs")
    }

    fn url(&self) -> String {
        self.git.url("course/labs")
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lectern"));
        command.args(args).env_clear().env("LECTERN_HOME", "data").current_dir(&self.folder).stdin(Stdio::null());
        command
            .env("HOME", self.folder.path())
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("GIT_CONFIG_NOSYSTEM", "1");
        // Windows opens no socket without it.
        command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        // With no address at all, this computer's own bus and keyring would be found.
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", self.folder.path().display()));
        // Nor may a model server that runs on this computer be.
        command.env("LECTERN_OLLAMA_URL", "").env("LECTERN_LMSTUDIO_URL", "");
        command.envs(self.env.clone());
        command
    }

    fn set(&mut self, variable: &str, value: &str) {
        self.env.push((variable.to_owned(), value.to_owned()));
    }

    fn run(&self, args: &[&str]) -> Done {
        finish(&mut self.command(args))
    }

    fn piped(&self, args: &[&str], input: &str) -> Done {
        let path = self.folder.path().join("input");
        std::fs::write(&path, input).unwrap();
        let done = finish(self.command(args).stdin(std::fs::File::open(&path).unwrap()));
        std::fs::remove_file(path).unwrap();
        done
    }

    #[track_caller]
    fn json(&self, args: &[&str]) -> Value {
        let done = self.run(&[args, &["--json"]].concat());
        assert_eq!(done.status, 0, "{args:?}: {}{}", done.out, done.err);
        serde_json::from_str(&done.out).unwrap()
    }

    /// The code of a failure.
    #[track_caller]
    fn error(&self, args: &[&str]) -> String {
        let done = self.run(&[args, &["--json"]].concat());
        assert_eq!(done.status, 1, "{args:?}: {}{}", done.out, done.err);
        let error = &serde_json::from_str::<Value>(&done.out).unwrap()["error"];
        assert!(error["message"].is_string() && error["hint"].is_string(), "{error}");
        error["code"].as_str().unwrap().to_owned()
    }

    /// What a person reads, with the server's port taken out.
    fn transcript(&self, commands: &[&[&str]]) -> String {
        let one = |args: &&[&str]| {
            let done = self.run(args);
            format!("$ lectern {}\n{}{}[{}]\n", args.join(" "), done.out, done.err, done.status)
        };
        commands.iter().map(one).collect::<String>().replace(&self.git.host(), "HOST")
    }
}

fn finish(command: &mut Command) -> Done {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Done { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn tokens(text: &str) -> usize {
    tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len()
}

#[test]
fn wrong_usage_exits_with_2_and_is_json_when_asked() {
    let terminal = Terminal::new();
    let plain = terminal.run(&["prompt", "hi", "--budget", "lots"]);
    assert_eq!((plain.status, plain.out.as_str()), (2, ""));
    assert!(plain.err.contains("such as 8000 or 128k"), "{}", plain.err);
    let json = terminal.run(&["repo", "add", "--json"]);
    assert_eq!(json.status, 2);
    assert_eq!(serde_json::from_str::<Value>(&json.out).unwrap()["error"]["code"], "invalid-input");
}

#[cfg(unix)]
#[test]
fn the_data_folder_is_closed_to_other_users() {
    use std::os::unix::fs::PermissionsExt;
    let terminal = Terminal::new();
    let mode = |path: &str| terminal.folder.path().join(path).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(mode("data"), 0o700);
    std::fs::set_permissions(&terminal.folder, PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(finish(terminal.command(&["repo", "list"]).env("LECTERN_HOME", ".")).status, 0);
    assert_eq!([mode("."), mode("lectern.db"), mode("repos")], [0o755, 0o600, 0o700]);
}
