//! ssh-agent and git are found through the environment, so each test has a process of its own.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::{fs, thread};

use lectern_git::Terminal;
use lectern_test_servers::{KeyKind, SshAgent, TestKey};
use lectern_types::{Cancel, Code, Error};

use crate::fixture::{Course, in_own_process, token};

const ANSWERS: &str =
    r#"echo "$1 $GCM_INTERACTIVE" >> ~/calls; cat > ~/question; echo username=ada; echo password=kept"#;
/// Waits for as long as the git that started it.
const HANGS: &str = "touch ~/calls; while [ -e ~/helper ] && kill -0 $PPID; do sleep 0.1; done";

fn terminal(home: &Path, may_prompt: bool) -> Option<Terminal> {
    Some(Terminal { user_folder: Some(home.to_owned()), may_prompt })
}

/// The server takes the token `kept`, and the script is set as `section.name` in git's configuration.
fn private_with_script(home: &Path, (section, name): (&str, &str), script: &str) -> Course {
    let path = home.join("helper");
    fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o700)).unwrap();
    fs::write(home.join(".gitconfig"), format!("[{section}]\n{name} = {}\n", path.display())).unwrap();
    let mut course = Course::new();
    course.server.require_token(Some("kept"));
    course.terminal = terminal(home, false);
    course
}

fn private_with_helper(home: &Path, script: &str) -> Course {
    private_with_script(home, ("credential", "helper"), script)
}

#[test]
fn the_agents_keys_are_offered_one_by_one_and_spare_the_vault_next_time() {
    in_own_process("terminal::the_agents_keys_are_offered_one_by_one_and_spare_the_vault_next_time", |home| {
        let ((mut course, ssh), agent) = (Course::over_ssh(), SshAgent::start());
        symlink(agent.socket(), home.join("agent")).unwrap();
        let keys = [KeyKind::Ed25519, KeyKind::Ecdsa, KeyKind::Rsa].map(TestKey::generate);
        keys.iter().for_each(|key| agent.add(key));
        course.terminal = terminal(home, false);
        assert!(course.pull().unwrap_err().message.contains("“student@laptop” in ssh-agent (not accepted)"));
        ssh.authorize_for_another_repository(&keys[0].public());
        ssh.authorize(&keys[2].public());
        course.vault = Err(Error::new(Code::VaultLocked, "The keyring is locked."));

        course.worked = course.pull().unwrap().worked;

        let (connections, _) = (ssh.connections(), course.asked());
        assert_eq!(course.pull().unwrap().worked, course.worked);
        assert_eq!((ssh.connections(), course.asked()), (connections + 1, vec![]));
    });
}

#[test]
fn a_security_key_in_the_agent_is_named_and_not_offered() {
    in_own_process("terminal::a_security_key_in_the_agent_is_named_and_not_offered", |home| {
        let ((mut course, ssh), agent) = (Course::over_ssh(), SshAgent::start());
        symlink(agent.socket(), home.join("agent")).unwrap();
        agent.add_security_key("yubikey");
        course.terminal = terminal(home, false);

        let error = course.pull().unwrap_err();

        assert!(error.message.ends_with("Not tried: “yubikey” in ssh-agent (it is a security key)."), "{error}");
        assert_eq!(ssh.keys_offered(), 0);
    });
}

#[test]
fn a_key_file_works_unless_it_has_a_passphrase() {
    in_own_process("terminal::a_key_file_works_unless_it_has_a_passphrase", |home| {
        let (mut course, ssh) = Course::over_ssh();
        course.terminal = terminal(home, false);
        fs::create_dir(home.join(".ssh")).unwrap();
        let install = |name: &str, key: TestKey| {
            fs::write(home.join(".ssh").join(name), key.private()).unwrap();
            fs::write(home.join(".ssh").join(name).with_extension("pub"), key.public()).unwrap();
            ssh.authorize(&key.public());
        };
        install("id_a", TestKey::generate_with(KeyKind::Ed25519, &["-N", "passphrase"]));
        install("id_b", TestKey::generate_with(KeyKind::Ecdsa, &["-N", "passphrase", "-m", "PEM"]));
        let untried = "Not tried: ~/.ssh/id_a (it has a passphrase), ~/.ssh/id_b (it has a passphrase).";
        assert!(course.pull().unwrap_err().message.ends_with(untried));
        install("id_ed25519", TestKey::generate(KeyKind::Ed25519));

        course.worked = course.pull().unwrap().worked;

        course.asked();
        course.pull().unwrap();
        assert_eq!(course.asked(), []);
    });
}

#[test]
fn the_helpers_login_follows_the_vaults_and_spares_it_next_time() {
    in_own_process("terminal::the_helpers_login_follows_the_vaults_and_spares_it_next_time", |home| {
        let mut course = private_with_helper(home, ANSWERS);
        course.vault = Ok(vec![token("Expired")]);

        course.worked = course.pull().unwrap().worked;
        course.terminal = terminal(home, true);
        course.pull().unwrap();

        assert_eq!(course.asked().len(), 1);
        assert_eq!(course.server.logins()[1..], [("ada".to_owned(), "kept".to_owned())]);
        assert_eq!(fs::read_to_string(home.join("calls")).unwrap(), "get never\nget \nstore \n");
        assert!(fs::read_to_string(home.join("question")).unwrap().contains(&course.server.host()));
    });
}

#[test]
fn a_refused_login_is_named_and_stays_in_the_helper() {
    in_own_process("terminal::a_refused_login_is_named_and_stays_in_the_helper", |home| {
        let course = private_with_helper(home, ANSWERS);
        course.server.require_token(Some("another"));

        assert!(course.pull().unwrap_err().message.contains("credential helper (not accepted)"));

        assert_eq!(fs::read_to_string(home.join("calls")).unwrap(), "get never\n");
    });
}

#[test]
fn git_itself_never_prompts() {
    in_own_process("terminal::git_itself_never_prompts", |home| {
        let mut course = private_with_script(home, ("core", "askPass"), "echo kept");
        course.terminal = terminal(home, true);
        assert!(course.pull().unwrap_err().message.contains("There was no token to try"));
    });
}

#[test]
fn a_helper_that_hangs_can_be_cancelled_and_times_out() {
    in_own_process("terminal::a_helper_that_hangs_can_be_cancelled_and_times_out", |home| {
        let (mut course, cancel) = (private_with_helper(home, HANGS), Cancel::default());
        thread::scope(|scope| {
            let pull = scope.spawn(|| course.pull_with(&cancel, |_| {}));
            while !home.join("calls").exists() && !pull.is_finished() {
                thread::yield_now();
            }
            cancel.cancel();
            assert_eq!(pull.join().unwrap().unwrap_err().code, Code::Cancelled);
        });

        course.limits.stall_seconds = 2;
        assert_eq!(course.pull().unwrap_err().code, Code::AuthFailed);
    });
}
