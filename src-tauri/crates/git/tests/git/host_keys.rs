use std::fs;
use std::path::Path;
use std::process::Command;

use lectern_git::Terminal;
use lectern_test_servers::{KeyKind, SshServer, TestKey};
use lectern_types::Code;

use crate::fixture::{Course, in_own_process, key};

/// With a key that the server takes, and nothing known of the server's own.
fn stranger() -> (Course, SshServer) {
    let ((mut course, ssh), laptop) = (Course::over_ssh(), TestKey::generate(KeyKind::Ed25519));
    ssh.authorize(&laptop.public());
    (course.vault, course.host_keys) = (Ok(vec![key("Laptop", &laptop)]), Vec::new());
    (course, ssh)
}

fn write_known_hosts(course: &mut Course, home: &Path, text: &str) {
    fs::create_dir_all(home.join(".ssh")).unwrap();
    fs::write(home.join(".ssh/known_hosts"), text).unwrap();
    course.terminal = Some(Terminal { user_folder: Some(home.to_owned()), may_prompt: false });
}

#[test]
fn an_unknown_key_is_shown_before_any_credential_is_touched_and_can_be_confirmed() {
    let (mut course, ssh) = stranger();
    ssh.add_host_key(KeyKind::Ecdsa);

    let error = course.pull().unwrap_err();

    assert_eq!((error.code, &error.fingerprint), (Code::HostKeyUnknown, &Some(ssh.fingerprint())));
    assert_eq!((ssh.keys_offered(), course.asked()), (0, vec![]));
    course.host_keys = vec![(error.host.unwrap().parse().unwrap(), error.fingerprint.unwrap())];
    course.pull().unwrap();
}

#[test]
fn a_changed_key_is_refused_before_any_credential_is_touched() {
    let (mut course, ssh) = stranger();
    course.host_keys = vec![("127.0.0.1".parse().unwrap(), ssh.fingerprint())];
    ssh.change_host_key();
    ssh.add_host_key(KeyKind::Ecdsa);

    let error = course.pull().unwrap_err();

    assert_eq!((error.code, error.fingerprint), (Code::HostKeyChanged, Some(ssh.fingerprint())));
    assert_eq!((ssh.keys_offered(), course.asked()), (0, vec![]));
}

#[test]
fn the_fingerprint_of_any_of_the_servers_keys_will_do() {
    let (mut course, ssh) = stranger();
    for (fingerprint, _) in [KeyKind::Ecdsa, KeyKind::Rsa].map(|kind| ssh.add_host_key(kind)) {
        course.host_keys = vec![(ssh.host().parse().unwrap(), fingerprint)];
        course.pull().unwrap();
    }
}

#[test]
fn known_hosts_is_honoured_whichever_key_it_lists_hashed_or_not() {
    in_own_process("host_keys::known_hosts_is_honoured_whichever_key_it_lists_hashed_or_not", |home| {
        let (mut course, ssh) = stranger();
        for line in [ssh.known_hosts_line(), ssh.add_host_key(KeyKind::Ecdsa).1, ssh.add_host_key(KeyKind::Rsa).1] {
            write_known_hosts(&mut course, home, &format!("a malformed line\n{line}\n"));
            course.pull().unwrap();
        }
        assert_eq!(ssh.connections(), 3);

        let file = home.join(".ssh/known_hosts");
        write_known_hosts(&mut course, home, &ssh.known_hosts_line());
        Command::new("ssh-keygen").arg("-Hf").arg(&file).output().unwrap();
        assert!(fs::read_to_string(file).unwrap().starts_with("|1|"));
        course.pull().unwrap();
    });
}

#[test]
fn known_hosts_refuses_a_changed_or_revoked_key() {
    in_own_process("host_keys::known_hosts_refuses_a_changed_or_revoked_key", |home| {
        let (mut course, ssh) = stranger();
        let line = ssh.known_hosts_line();

        write_known_hosts(&mut course, home, &format!("{line}\n@revoked {line}\n"));
        let error = course.pull().unwrap_err();
        assert_eq!((error.code, error.fingerprint), (Code::HostKeyChanged, None));

        write_known_hosts(&mut course, home, &line);
        ssh.change_host_key();
        let error = course.pull().unwrap_err();
        assert!(error.code == Code::HostKeyChanged && error.message.contains("known_hosts"), "{error:?}");
        assert_eq!(ssh.keys_offered(), 0);
    });
}
