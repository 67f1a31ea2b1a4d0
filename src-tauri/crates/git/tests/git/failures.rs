use std::net::TcpListener;
use std::{fs, thread};

use lectern_test_servers::{Fault, GitServer};
use lectern_types::{Cancel, Code, Error, PullPhase};

use crate::fixture::{Course, files_below};

/// Pulls once, then again with new commits and the fault. That must fail and change nothing; a third must succeed.
#[track_caller]
fn check(fault: Fault, code: Code) -> Error {
    let mut course = Course::new();
    course.pull().unwrap();
    let before = files_below(&course.clone);
    let commit = course.commit_many();
    course.server.set_fault(fault);
    let patient = course.limits;
    if code == Code::Timeout {
        course.limits.stall_seconds = 1;
    }

    let error = course.pull().unwrap_err();

    assert_eq!(error.code, code, "{error:?}");
    assert!(!error.hint.is_empty());
    assert_eq!(files_below(&course.clone), before);
    course.server.set_fault(Fault::None);
    course.limits = patient;
    assert_eq!(course.pull().unwrap().commit, commit);
    error
}

#[test]
fn a_request_for_a_login_names_both_causes() {
    for fault in [Fault::Unauthorized, Fault::Status(403)] {
        assert!(check(fault, Code::AuthFailed).message.contains("private, or it does not exist"));
    }
}

#[test]
fn a_request_for_a_login_is_not_repeated() {
    let course = Course::new();
    course.server.set_fault(Fault::Unauthorized);
    course.pull().unwrap_err();
    assert_eq!(course.server.requests().len(), 1);
}

#[test]
fn a_silent_server_times_out() {
    check(Fault::Silent, Code::Timeout);
}

#[test]
fn a_stalled_transfer_times_out() {
    check(Fault::HoldMidPack, Code::Timeout);
}

#[test]
fn a_dropped_connection_is_a_network_failure() {
    check(Fault::DropMidPack, Code::Network);
}

#[test]
fn a_server_error_gives_its_status() {
    assert!(check(Fault::Status(503), Code::Network).message.contains("503"));
}

#[test]
fn a_web_page_is_not_a_repository() {
    assert!(check(Fault::Status(200), Code::RepoNotFound).message.contains("web page"));
}

#[test]
fn plain_files_are_not_called_a_web_page() {
    assert!(check(Fault::PlainFiles, Code::RepoNotFound).hint.contains("clone it yourself"));
}

#[test]
fn a_servers_complaint_is_quoted_and_not_blamed_on_the_network() {
    let error = check(Fault::Complains("Access has been suspended".to_owned()), Code::AuthFailed);
    assert!(error.message.ends_with("“Access has been suspended”"), "{error}");
}

#[cfg(unix)]
#[test]
fn a_self_signed_certificate_is_refused_even_on_a_trusted_host() {
    let (mut course, server) = (Course::empty(), lectern_test_servers::SelfSigned::start());
    (course.url, course.trusted) = (format!("https://{}/course/labs", server.host()), server.host());

    assert_eq!((course.pull().unwrap_err().code, course.asked()), (Code::Certificate, vec![]));
}

#[test]
fn a_redirect_to_another_host_is_not_followed() {
    let elsewhere = GitServer::start();
    let other_name = format!("http://{}", elsewhere.host().replace("127.0.0.1", "localhost"));

    let error = check(Fault::RedirectTo(other_name), Code::HostNotAllowed);

    assert_eq!(error.host, None, "trusting it would not help");
    assert_eq!(elsewhere.requests(), [""; 0]);
}

#[test]
fn an_endless_redirect_ends() {
    assert!(check(Fault::RedirectTo(String::new()), Code::Network).message.contains("circle"));
}

#[test]
fn a_missing_repository_leaves_no_clone_behind() {
    let mut course = Course::new();
    course.url = course.server.url("course/missing");
    assert_eq!(course.pull().unwrap_err().code, Code::RepoNotFound);
    assert!(!course.clone.exists());
}

#[test]
fn an_untrusted_host_is_never_contacted() {
    let mut course = Course::new();
    course.trusted = "git.example.edu".to_owned();

    let error = course.pull().unwrap_err();

    assert_eq!((error.code, error.host), (Code::HostNotAllowed, Some(course.server.host())));
    assert_eq!(course.server.requests(), [""; 0]);
}

#[test]
fn a_server_that_hangs_up_at_once_is_a_network_failure_over_every_protocol() {
    let mut course = Course::empty();
    for scheme in ["http", "https", "ssh"] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        course.trusted = listener.local_addr().unwrap().to_string();
        course.url = format!("{scheme}://{}/course/labs", course.trusted);
        thread::spawn(move || drop(listener.accept()));

        let error = course.pull().unwrap_err();

        assert_eq!(error.code, Code::Network, "{scheme}: {error}");
    }
}

#[test]
fn a_clone_that_cannot_be_written_is_a_storage_failure() {
    let course = Course::new();
    fs::write(course.clone.parent().unwrap(), "a file where the folder should be").unwrap();
    assert_eq!(course.pull().unwrap_err().code, Code::Storage);
}

#[test]
fn a_cancel_does_not_wait_for_a_silent_server() {
    let (mut course, cancel) = (Course::empty(), Cancel::default());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    course.trusted = listener.local_addr().unwrap().to_string();
    course.url = format!("http://{}/course/labs", course.trusted);

    thread::scope(|scope| {
        let pull = scope.spawn(|| course.pull_with(&cancel, |_| {}));
        let _kept_open = listener.accept().unwrap();
        cancel.cancel();
        assert_eq!(pull.join().unwrap().unwrap_err().code, Code::Cancelled);
    });

    assert!(!course.clone.exists());
}

#[test]
fn a_cancel_in_mid_transfer_changes_nothing_and_the_next_pull_succeeds() {
    let (course, cancel) = (Course::new(), Cancel::default());
    course.pull().unwrap();
    let before = files_below(&course.clone);
    let commit = course.commit_many();
    course.server.set_fault(Fault::HoldMidPack);

    let cancelled = course.pull_with(&cancel, |progress| {
        if progress.phase == PullPhase::Receiving && progress.done > 0 {
            cancel.cancel();
        }
    });

    assert_eq!(cancelled.unwrap_err().code, Code::Cancelled);
    assert_eq!(files_below(&course.clone), before);
    // This also wakes the thread that was left behind, to race with the next pull.
    course.server.set_fault(Fault::None);
    assert_eq!(course.pull().unwrap().commit, commit);
    assert_eq!(files_below(&course.clone).len(), before.len() + 2, "one more pack and its index");
}
