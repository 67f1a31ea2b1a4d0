use std::fs;

use lectern_test_servers::{Fault, GitServer};
use lectern_types::{Cancel, PullPhase};

use crate::fixture::{Course, files_below, in_own_process, noise};

#[test]
fn a_clone_is_bare_and_holds_one_commit_of_one_branch() {
    let course = Course::new();
    course.origin.git(&["branch", "old"]);
    let commit = course.origin.commit(&[("README.md", "# Second\n")]);
    course.origin.git(&["tag", "--annotate", "--message=Handed out", "v1"]);

    assert_eq!(course.pull().unwrap().commit, commit);

    assert_eq!(course.read(&commit, "README.md").unwrap(), "# Second\n");
    assert_eq!(course.git_in_clone(&["rev-parse", "--is-bare-repository"]), "true");
    assert_eq!(course.git_in_clone(&["rev-list", "--count", &commit]), "1");
    let objects = course.git_in_clone(&["cat-file", "--batch-all-objects", "--batch-check=%(objecttype)"]);
    assert_eq!(objects.matches("commit").count(), 1);
    assert_eq!(course.git_in_clone(&["for-each-ref"]), "");
}

#[test]
fn a_later_pull_downloads_only_what_is_new() {
    let course = Course::new();
    let first = course.commit_many();
    course.pull().unwrap();
    course.origin.commit(&[("README.md", "# Skipped\n")]);
    let edited = noise(7) + "one more line\n";
    let second = course.origin.commit(&[("data/7.txt", &edited)]);

    let mut objects = 0;
    let fetched = course.pull_with(&Cancel::default(), |progress| objects = objects.max(progress.total));

    assert_eq!(fetched.unwrap().commit, second);
    assert_eq!(objects, 5, "a commit, two trees and two blobs");
    assert_eq!(course.read(&second, "data/7.txt").unwrap(), edited);
    assert_eq!(course.read(&first, "data/7.txt").unwrap(), noise(7));
    course.git_in_clone(&["fsck", "--full"]);
}

#[test]
fn a_pull_follows_a_force_push() {
    let course = Course::new();
    course.pull().unwrap();
    course.origin.git(&["checkout", "--orphan", "rewritten"]);
    let rewritten = course.origin.commit(&[("README.md", "# Rewritten\n")]);
    course.origin.git(&["branch", "-M", "trunk"]);
    course.origin.git(&["reflog", "expire", "--expire=now", "--all"]);
    course.origin.git(&["gc", "--prune=now"]);

    assert_eq!(course.pull().unwrap().commit, rewritten);
    assert_eq!(course.read(&rewritten, "README.md").unwrap(), "# Rewritten\n");
}

#[test]
fn a_pull_follows_a_branch_backwards_and_forwards_again() {
    let course = Course::new();
    let parent = course.origin.git(&["rev-parse", "HEAD"]);
    let child = course.origin.commit(&[("README.md", "# Oops\n")]);
    course.pull().unwrap();

    for (commit, text) in [(&parent, "# Labs\n"), (&child, "# Oops\n"), (&parent, "# Labs\n")] {
        course.origin.git(&["reset", "--hard", commit]);
        assert_eq!(&course.pull().unwrap().commit, commit);
        assert_eq!(course.read(commit, "README.md").unwrap(), text);
    }
}

#[test]
fn an_unchanged_head_costs_one_request_and_no_write() {
    let course = Course::new();
    let first = course.pull().unwrap();
    let (requests, files) = (course.server.requests().len(), files_below(&course.clone));

    assert_eq!(course.pull().unwrap(), first);

    assert_eq!(course.server.requests()[requests..], ["GET /course/labs.git/info/refs"]);
    assert_eq!(files_below(&course.clone), files);
}

#[test]
fn a_reader_keeps_reading_through_a_pull() {
    let course = Course::new();
    let first = course.pull().unwrap().commit;
    let objects = course.objects();
    let second = course.origin.commit(&[("README.md", "# Second\n")]);

    course.pull().unwrap();

    assert_eq!(objects.changed(&first, &second).unwrap(), ["README.md"]);
}

#[test]
fn progress_is_reported_while_the_pack_arrives() {
    let course = Course::new();
    course.commit_many();
    course.server.set_fault(Fault::HoldMidPack);

    let mut reports = Vec::new();
    let fetched = course.pull_with(&Cancel::default(), |progress| {
        if progress.phase == PullPhase::Receiving && (1..progress.total).contains(&progress.done) {
            course.server.set_fault(Fault::None);
        }
        reports.push(progress);
    });

    fetched.unwrap();
    assert!(reports.is_sorted_by_key(|report| (report.phase as u8, report.done)), "{reports:?}");
    assert!(reports.is_sorted_by_key(|report| report.bytes));
    assert_eq!((reports[0].phase, reports.last().unwrap().phase), (PullPhase::Connecting, PullPhase::Reading));
    assert!(reports.iter().any(|report| report.done == 44 && report.total == 44 && report.bytes > 80_000));
}

#[test]
fn a_redirect_on_the_same_host_is_followed() {
    let (mut course, old_address) = (Course::new(), GitServer::start());
    old_address.set_fault(Fault::RedirectTo(format!("http://{}", course.server.host())));
    (course.url, course.trusted) = (old_address.url("course/labs"), "127.0.0.1".to_owned());

    assert_eq!(course.pull().unwrap().branch, "trunk");
}

#[test]
fn a_token_in_the_address_is_not_written_to_the_clone() {
    let mut course = Course::new();
    course.url = course.url.replace("://", "://ada:hunter2@");

    course.pull().unwrap();

    assert!(files_below(&course.clone).iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("hunter2")));
}

/// libgit2 finds the user's configuration through the environment, once, so this needs a process of its own.
#[test]
fn the_users_git_configuration_cannot_send_a_pull_elsewhere() {
    in_own_process("fetch::the_users_git_configuration_cannot_send_a_pull_elsewhere", |home| {
        let elsewhere = GitServer::start();
        let config = format!("[url \"http://{}/\"]\ninsteadOf = http://127.0.0.1:\n", elsewhere.host());
        fs::write(home.join(".gitconfig"), config).unwrap();

        Course::new().pull().unwrap();

        assert_eq!(elsewhere.requests(), [""; 0]);
    });
}
