//! Whatever befalls a pull, the old snapshot or the new one is whole afterwards, and the next pull succeeds.

use std::process::Stdio;
use std::thread;
use std::time::Instant;

use lectern_app::{App, Environment};
use lectern_test_servers::{Fault, noise, until};

use crate::Terminal;

/// Publishes a version: a file that names it, and enough that cannot be compressed for a pull to take a while.
fn publish(terminal: &Terminal, version: u64) -> String {
    terminal.origin().commit(&[("version.txt", format!("version {version}\n")), ("data.png", noise(version, 20_000))])
}

fn started() -> (Terminal, String) {
    let terminal = Terminal::new();
    let commit = publish(&terminal, 0);
    terminal.json(&["repo", "add", &terminal.url()]);
    (terminal, commit)
}

/// The stored commit, after git itself has read every byte of it from the clone.
fn whole_commit(terminal: &Terminal) -> String {
    let repo = &terminal.json(&["repo", "list"])[0];
    let clone = terminal.folder.path().join("data/repos").join(repo["id"].as_str().unwrap());
    let commit = repo["commit"].as_str().unwrap();
    terminal.origin().git(&["--git-dir", clone.to_str().unwrap(), "archive", "--output=/dev/null", commit]);
    commit.to_owned()
}

#[track_caller]
fn assert_sends(terminal: &Terminal, version: u64) {
    let sent = terminal.run(&["prompt", "@git:labs:version.txt"]);
    assert!(sent.out.contains(&format!("version {version}\n")), "{}{}", sent.out, sent.err);
}

#[test]
fn fifty_kills_at_seeded_points() {
    let (terminal, _) = started();
    let pull = ["repo", "pull", "labs"];
    let mut old = publish(&terminal, 1);
    let start = Instant::now();
    terminal.json(&pull);
    let one_pull = start.elapsed();

    for version in 2..52 {
        let new = publish(&terminal, version);
        let mut child = terminal.command(&pull).stdout(Stdio::null()).spawn().unwrap();
        // Multiples of the golden ratio spread evenly over the pull.
        thread::sleep(one_pull.mul_f64((version as f64 * 0.618_034).fract()));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!([&old, &new].contains(&&whole_commit(&terminal)));
        assert_eq!(terminal.json(&pull)["commit"], new);
        old = new;
    }
    assert_sends(&terminal, 51);
}

#[test]
fn a_dropped_connection_and_a_silent_server() {
    let (terminal, old) = started();
    let new = publish(&terminal, 1);
    for (fault, code, patience) in
        [(Fault::DropMidPack, "network", "30"), (Fault::Silent, "timeout", "1"), (Fault::HoldMidPack, "timeout", "1")]
    {
        terminal.json(&["limits", "--stall-seconds", patience]);
        terminal.git.set_fault(fault);
        assert_eq!(terminal.error(&["repo", "pull", "labs"]), code);
        assert_eq!(whole_commit(&terminal), old);
    }
    assert_sends(&terminal, 0);
    terminal.git.set_fault(Fault::None);
    terminal.json(&["limits", "--stall-seconds", "30"]);
    assert_eq!(terminal.json(&["repo", "pull", "labs"])["commit"], new);
}

/// Runs in a mount namespace of its own, on a copy of the data folder in a small file system that really fills up.
#[cfg(target_os = "linux")]
const ON_A_FULL_DISK: &str = r#"
    set -e
    mkdir disk && mount -t tmpfs -o size=2m tmpfs disk && cp -r data disk/ && export LECTERN_HOME=disk/data
    for spare in 0 40K 100K; do
        cat /dev/zero > disk/filler 2> /dev/null || truncate -s "-$spare" disk/filler
        "$LECTERN" repo pull labs --json | grep -o '"code":"[a-z-]*"\|the disk is full'
        "$LECTERN" storage backup 2>&1 | grep -o 'the disk is full'
        rm disk/filler
        "$LECTERN" prompt @git:labs:version.txt 2> /dev/null | grep '^version'
    done
    "$LECTERN" repo pull labs > /dev/null
    "$LECTERN" prompt @git:labs:version.txt | grep '^version'
    for freeing in "" clean "free labs"; do
        cat /dev/zero >> disk/filler 2> /dev/null || "$LECTERN" storage $freeing > /dev/null
    done
    rm disk/filler
    "$LECTERN" repo list | grep -o unpulled
"#;

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk() {
    let (terminal, _) = started();
    publish(&terminal, 1);
    let mut script = std::process::Command::new("unshare");
    script.args(["--map-root-user", "--mount", "sh", "-c", ON_A_FULL_DISK]).current_dir(&terminal.folder);
    let done = crate::finish(script.env("LECTERN", env!("CARGO_BIN_EXE_lectern")).env("HOME", terminal.folder.path()));
    if done.err.starts_with("unshare:") && std::env::var_os("CI").is_none() {
        return eprintln!("Not run, since this system lets no user mount a file system: {}", done.err);
    }
    assert_eq!(
        done.out,
        "\"code\":\"storage\"\nthe disk is full\nthe disk is full\nversion 0\n".repeat(3) + "version 1\nunpulled\n",
        "{}",
        done.err
    );
}

#[test]
fn the_window_and_the_command_pulling_at_once() {
    let (terminal, _) = started();
    let new = publish(&terminal, 1);
    let window =
        App::open(Environment { home: terminal.folder.path().join("data"), ..Environment::default() }).unwrap();
    let repo = window.repos.global_repo("labs").unwrap().id;
    let before = terminal.git.requests().len();
    terminal.git.set_fault(Fault::HoldMidPack);
    thread::scope(|scope| {
        let command = scope.spawn(|| terminal.json(&["repo", "pull", "labs"]));
        until(|| terminal.git.requests()[before..].iter().any(|request| request.starts_with("POST")));
        let button = scope.spawn(|| window.repos.pull(repo, Default::default()).is_ok());
        until(|| window.repos.global_repo("labs").unwrap().progress.is_some());
        terminal.git.set_fault(Fault::None);
        assert_eq!((command.join().unwrap()["commit"].as_str(), button.join().unwrap()), (Some(&*new), true));
    });
    assert_eq!(whole_commit(&terminal), new);
}

#[test]
fn a_limit_refuses_the_pull_until_it_is_raised() {
    let (terminal, old) = started();
    terminal.origin().commit(&[("third.txt", "3\n")]);
    assert_eq!(terminal.json(&["limits", "--files", "2"])["received_mib"], 1024);
    assert_eq!(terminal.error(&["repo", "pull", "labs"]), "too-large");
    assert_eq!(terminal.error(&["pack", terminal.origin().path().to_str().unwrap()]), "too-large");
    assert_eq!(whole_commit(&terminal), old);
    assert_eq!(terminal.error(&["limits", "--files", "0"]), "invalid-input");
    terminal.json(&["limits", "--files", "3"]);
    assert_eq!(terminal.json(&["repo", "pull", "labs"])["changed"][0], "third.txt");
    assert!(terminal.json(&["storage"])["clones"][0]["bytes"].as_u64().unwrap() > 100_000);
}
