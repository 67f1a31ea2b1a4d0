use std::net::TcpListener;

use lectern_test_servers::{KeyKind, TestKey};
use lectern_types::{Code, Error};

use crate::fixture::{Course, Wanted, files_below, key, noise};

fn three_keys(course: &mut Course) -> [TestKey; 3] {
    let keys = [(); 3].map(|()| TestKey::generate(KeyKind::Ed25519));
    course.vault = Ok(["Old", "Deploy", "Laptop"].iter().zip(&keys).map(|(name, it)| key(name, it)).collect());
    keys
}

#[test]
fn the_right_key_works_as_the_third_of_three_and_is_tried_first_from_then_on() {
    let (mut course, ssh) = Course::over_ssh();
    let [_, deploy, laptop] = three_keys(&mut course);
    ssh.authorize_for_another_repository(&deploy.public());
    ssh.authorize(&laptop.public());

    course.worked = course.pull().unwrap().worked;

    assert_eq!(course.worked.as_deref(), Some("id-Laptop"));
    assert_eq!((ssh.connections(), ssh.keys_offered(), course.asked()), (3, 3, vec![Wanted::Keys]));
    let commit = course.commit_many();
    assert_eq!(course.pull().unwrap().commit, commit);
    assert_eq!(course.read(&commit, "data/7.txt").unwrap(), noise(7));
    assert_eq!(ssh.connections(), 4);
    course.git_in_clone(&["fsck", "--full"]);
}

#[test]
fn every_kind_and_format_of_key_works() {
    let (mut course, ssh) = Course::over_ssh();
    for (kind, options) in [
        (KeyKind::Ed25519, &[][..]),
        (KeyKind::Ecdsa, &[]),
        (KeyKind::Ecdsa, &["-m", "PEM"]),
        (KeyKind::Rsa, &[]),
        (KeyKind::Rsa, &["-m", "PKCS8"]),
    ] {
        let generated = TestKey::generate_with(kind, options);
        ssh.authorize(&generated.public());
        course.vault = Ok(vec![key("Laptop", &generated)]);
        assert_eq!(course.pull().map(drop), Ok(()), "{kind:?} {options:?}");
    }
}

#[test]
fn a_failure_names_each_key_and_no_secret() {
    let (mut course, ssh) = Course::over_ssh();
    let keys = three_keys(&mut course);
    course.vault.as_mut().unwrap()[0].secret = "no key at all".into();

    let error = course.pull().unwrap_err();

    assert_eq!((error.code, &error.host), (Code::AuthFailed, &Some(ssh.host())));
    let tried =
        "Tried: the key “Old” (cannot be used), the key “Deploy” (not accepted), the key “Laptop” (not accepted).";
    assert!(error.message.ends_with(tried) && error.message.contains("private, or it does not exist"), "{error}");
    assert!(keys[2].private().lines().all(|line| !format!("{error:?}").contains(line)));
    assert!(!course.clone.exists());
}

#[test]
fn without_a_key_the_hint_gives_the_https_address() {
    let (course, _ssh) = Course::over_ssh();
    let error = course.pull().unwrap_err();
    assert!(error.message.ends_with("There was no key to try."), "{error}");
    assert!(error.hint.ends_with("https://127.0.0.1/course/labs.git"), "{error:?}");
}

#[test]
fn a_key_that_logs_in_and_finds_nothing_means_not_found() {
    let (mut course, ssh) = Course::over_ssh();
    ssh.authorize(&three_keys(&mut course)[0].public());
    course.url = ssh.url("course/missing");

    let error = course.pull().unwrap_err();

    assert_eq!((error.code, &error.host), (Code::RepoNotFound, &Some(ssh.host())));
    assert!(error.message.contains("or it is private") && error.message.contains("“Old” (accepted, but"), "{error}");
}

#[test]
fn a_server_that_turns_a_key_away_is_quoted_and_single_sign_on_is_explained() {
    let (mut course, ssh) = Course::over_ssh();
    let [old, deploy, _] = three_keys(&mut course);

    ssh.turn_away(&old.public(), "Your account has been blocked.");
    assert!(course.pull().unwrap_err().message.contains("“Your account has been blocked.”"));

    ssh.turn_away(&deploy.public(), "ERROR: The ds300 organization has enabled or enforced SAML SSO.");
    let error = course.pull().unwrap_err();
    assert_eq!(error.code, Code::AuthFailed);
    assert!(error.message.contains("requires SAML SSO") && error.hint.contains("authorise the key"), "{error:?}");
}

#[test]
fn a_refusal_in_gits_own_protocol_leaves_the_next_key_to_try() {
    let (mut course, ssh) = Course::over_ssh();
    let [old, _, laptop] = three_keys(&mut course);
    ssh.turn_away_in_a_packet(&old.public(), "Repository not found");
    assert_eq!(course.pull().unwrap_err().code, Code::RepoNotFound);

    ssh.authorize(&laptop.public());
    assert_eq!(course.pull().unwrap().worked.as_deref(), Some("id-Laptop"));
}

#[test]
fn a_failure_that_is_not_the_keys_ends_the_round() {
    let (mut course, ssh) = Course::over_ssh();
    ssh.authorize(&three_keys(&mut course)[0].public());
    course.branch = Some("missing");

    assert_eq!((course.pull().unwrap_err().code, ssh.connections()), (Code::BranchNotFound, 1));
}

#[test]
fn a_vault_that_stays_shut_is_the_cause() {
    let (mut course, _ssh) = Course::over_ssh();
    course.vault = Err(Error::new(Code::VaultLocked, "The keyring is locked."));
    assert_eq!(course.pull().unwrap_err().code, Code::VaultLocked);
}

#[test]
fn a_server_that_never_greets_times_out_with_the_vault_unopened() {
    let (mut course, listener) = (Course::empty(), TcpListener::bind("127.0.0.1:0").unwrap());
    course.trusted = listener.local_addr().unwrap().to_string();
    (course.url, course.limits.stall_seconds) = (format!("ssh://{}/course/labs", course.trusted), 1);

    assert_eq!((course.pull().unwrap_err().code, course.asked()), (Code::Timeout, vec![]));
}

#[test]
fn a_download_over_the_limit_is_cut_off_and_changes_nothing() {
    let (mut course, ssh) = Course::over_ssh();
    ssh.authorize(&three_keys(&mut course)[0].public());
    course.pull().unwrap();
    let before = files_below(&course.clone);
    let commit = course.origin.commit(&[("data.bin", crate::limits::random_bytes(1, 6 << 20))]);
    course.limits.received_mib = 1;

    assert_eq!(course.pull().unwrap_err().code, Code::TooLarge);

    assert_eq!(files_below(&course.clone), before);
    course.limits.received_mib = 7;
    assert_eq!(course.pull().unwrap().commit, commit);
}
