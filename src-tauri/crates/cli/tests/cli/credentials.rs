use std::fs;

#[cfg(target_os = "linux")]
use lectern_test_servers::Keyring;
use lectern_test_servers::{KeyKind, SshAgent, SshServer, TestKey};
use serde_json::json;

use crate::{LABS, Terminal};

const TOKEN: &str = "course-token-8Zk3Vb9Qw7Lm2";

/// A terminal whose git server wants a token, and which has stored it.
#[cfg(target_os = "linux")]
fn with_token(keyring: &Keyring) -> Terminal {
    let mut terminal = Terminal::new();
    terminal.env = keyring.env();
    terminal.origin().commit(LABS);
    terminal.git.require_token(Some(TOKEN));
    assert_eq!(
        terminal.piped(&["token", "add", &format!("http://{}", terminal.git.host())], &format!("{TOKEN}\r\n")).status,
        0
    );
    terminal
}

fn with_ssh() -> (Terminal, SshServer, TestKey) {
    let terminal = Terminal::new();
    terminal.origin().commit(LABS);
    let (ssh, key) = (SshServer::serving(terminal.git.root()), TestKey::generate(KeyKind::Ed25519));
    ssh.authorize(&key.public());
    terminal.json(&["host", "trust", &ssh.host()]);
    (terminal, ssh, key)
}

#[test]
fn a_key_is_added_listed_used_and_removed() {
    let (mut terminal, ssh, _) = with_ssh();
    terminal.set("LECTERN_PASSPHRASE", "for the vault");
    let url = ssh.url("course/labs");
    let unknown = terminal.run(&["repo", "add", &url]).err;
    assert!(
        unknown.ends_with(&format!("lectern host trust {} --fingerprint {}\n", ssh.host(), ssh.fingerprint())),
        "{unknown}"
    );
    terminal.json(&["host", "trust", &ssh.host(), "--fingerprint", &ssh.fingerprint()]);
    assert_eq!(terminal.error(&["repo", "add", &url]), "auth-failed");

    let key = TestKey::generate_with(KeyKind::Rsa, &["-m", "PEM", "-N", "for the key"]);
    ssh.authorize(&key.public());
    let add = ["key", "add", "course", "--file", key.path().to_str().unwrap()];
    assert_eq!(terminal.error(&add), "key-passphrase-needed");
    assert_eq!(terminal.error(&["key", "add", "course", "--file", &format!("{}.pub", add[4])]), "invalid-key");
    terminal.set("LECTERN_KEY_PASSPHRASE", "for the key");
    terminal.json(&add);
    let listed = &terminal.json(&["key", "list"])[0];
    assert_eq!([&listed["name"], &listed["fingerprint"]], ["course", &key.fingerprint()]);
    terminal.json(&["repo", "add", &url]);

    terminal.json(&["key", "remove", "course"]);
    assert_eq!(terminal.error(&["repo", "pull", "labs"]), "auth-failed");
    ssh.change_host_key();
    assert_eq!(terminal.error(&["repo", "pull", "labs"]), "host-key-changed");
}

#[test]
fn the_agent_and_known_hosts_work_as_they_do_in_the_terminal() {
    let ((mut terminal, ssh, key), agent) = (with_ssh(), SshAgent::start());
    agent.add(&key);
    terminal.set("SSH_AUTH_SOCK", agent.socket().to_str().unwrap());
    fs::create_dir(terminal.folder.path().join(".ssh")).unwrap();
    fs::write(terminal.folder.path().join(".ssh/known_hosts"), format!("not a line\n{}\n", ssh.known_hosts_line()))
        .unwrap();
    assert_eq!(terminal.json(&["repo", "add", &ssh.url("course/labs")])["state"], "pulled");
}

#[test]
fn gits_credential_helper_works_as_it_does_in_the_terminal() {
    let terminal = Terminal::new();
    terminal.origin().commit(LABS);
    terminal.git.require_token(Some(TOKEN));
    let home = terminal.folder.path();
    fs::write(home.join(".gitconfig"), "[credential]\nhelper = store\n").unwrap();
    fs::write(home.join(".git-credentials"), format!("http://me:{TOKEN}@{}\n", terminal.git.host())).unwrap();
    assert_eq!(terminal.json(&["repo", "add", &terminal.url()])["state"], "pulled");
    assert_eq!(terminal.json(&["token", "list"]), json!([]));
}

#[cfg(target_os = "linux")]
#[test]
fn the_keyring_holds_the_master_key_and_a_locked_one_stops_private_pulls_only() {
    let mut keyring = Keyring::unlocked();
    let terminal = with_token(&keyring);
    terminal.json(&["repo", "add", &terminal.url()]);
    keyring.lock();
    assert_eq!(terminal.error(&["repo", "pull", "labs"]), "vault-locked");
    keyring.start();
    terminal.json(&["repo", "pull", "labs"]);

    keyring.hang();
    terminal.git.require_token(None);
    terminal.json(&["repo", "pull", "labs"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_keyring_nothing_is_stored_without_a_passphrase() {
    let (mut terminal, keyring) = (Terminal::new(), Keyring::without_service());
    terminal.env = keyring.env();
    assert_eq!(terminal.error(&["key", "generate", "mine"]), "passphrase-needed");
    terminal.set("LECTERN_PASSPHRASE", "first");
    assert!(terminal.run(&["key", "generate", "mine"]).out.contains("\nssh-ed25519 "));
    terminal.set("LECTERN_PASSPHRASE", "second");
    assert_eq!(terminal.error(&["key", "generate", "other"]), "vault-locked");
    assert_eq!(terminal.error(&["vault", "reset"]), "invalid-input");
    assert_eq!(terminal.json(&["vault", "reset", "--yes"])["erased"], 1);
    terminal.json(&["key", "generate", "other"]);
}

#[test]
fn a_token_in_the_url_is_stored_and_never_printed() {
    let mut terminal = Terminal::new();
    terminal.set("LECTERN_PASSPHRASE", "for the vault");
    terminal.origin().commit(LABS);
    terminal.git.require_token(Some(TOKEN));
    let with_token = |url: String| url.replace("//", &format!("//oauth2:{TOKEN}@"));
    let (missing, url) = (with_token(terminal.git.url("course/missing")), with_token(terminal.url()));
    let commands: [&[&str]; 5] = [
        &["repo", "add", &missing],
        &["repo", "add", &url],
        &["repo", "pull", "labs"],
        &["repo", "list"],
        &["token", "list"],
    ];
    let done = commands.map(|args| terminal.run(args));
    assert_eq!(done.each_ref().map(|done| done.status), [1, 0, 0, 0, 0]);
    assert!(done.iter().all(|done| !done.out.contains(TOKEN) && !done.err.contains(TOKEN)));
    assert_eq!(done[4].out, format!("pasted-with-labs  git token, also for plain HTTP  {}\n", terminal.git.host()));
}
