//! On every route that deletes a clone, it stays unless its remote answers and has the branch.

use std::fs;

use lectern_app::{KeptClone, RepoEdit, RepoState, Watch};
use lectern_test_servers::until;
use lectern_types::{Code, RepoId};

use crate::{DAY, Desk, LABS};

fn reasons(kept: impl IntoIterator<Item = KeptClone>) -> Vec<(String, Code)> {
    kept.into_iter().map(|kept| (kept.alias, kept.why.code)).collect()
}

fn labs(code: Code) -> Vec<(String, Code)> {
    vec![("labs".to_owned(), code)]
}

fn close_the_course(desk: &Desk) {
    fs::remove_dir_all(desk.origin().path()).unwrap();
}

#[track_caller]
fn assert_can_be_listed_again(desk: &Desk, clone: RepoId) {
    let alias = desk.app.repos.relist_clone(clone).unwrap();
    assert!(desk.app.chats.prompt(&format!("@git:{alias}:src/raft.go"), None).unwrap().text.contains("package raft"));
    assert!(desk.app.repos.clean_up().unwrap().kept.is_empty());
}

#[test]
fn an_unused_clone_stays_until_its_remote_answers_with_its_branch() {
    let (desk, repo, _) = Desk::with_labs();
    desk.pass(91 * DAY);
    let kept = || reasons(desk.app.repos.clean_up().unwrap().kept);

    desk.git.require_token(Some("expired"));
    assert_eq!(kept(), labs(Code::AuthFailed));
    desk.git.require_token(None);
    desk.origin().git(&["branch", "--move", "next-term"]);
    assert_eq!(kept(), labs(Code::BranchNotFound));
    assert_eq!(desk.repo(repo).state, RepoState::Pulled);

    desk.origin().git(&["branch", "--move", "trunk"]);
    desk.origin().commit(&[("new.md", "New\n")]);
    let before = desk.git.requests().len();
    until(|| kept().is_empty() && desk.repo(repo).state == RepoState::Unpulled);
    assert!(desk.git.requests()[before..].iter().all(|request| request.starts_with("GET")), "it downloaded");
}

#[test]
fn free_up_keeps_the_last_copy_unless_the_student_insists() {
    let (desk, repo, _) = Desk::with_labs();
    close_the_course(&desk);
    assert_eq!(reasons(desk.app.repos.free_clone(repo, false).unwrap()), labs(Code::RepoNotFound));
    assert_eq!(desk.repo(repo).state, RepoState::Pulled);
    assert_eq!(desk.app.repos.relist_clone(repo).unwrap_err().code, Code::InvalidInput);
    assert!(desk.app.repos.free_clone(repo, true).unwrap().is_none());
    assert_eq!(desk.repo(repo).state, RepoState::Unpulled);
}

#[test]
fn the_last_copy_outlives_its_node_and_its_erased_canvas() {
    let (desk, repo, _) = Desk::with_labs();
    // As a clone has none that was last pulled before there were labels.
    fs::remove_file(desk.home.path().join(format!("repos/{repo}/label.json"))).unwrap();
    close_the_course(&desk);
    let canvas = desk.workspace().canvas;
    desk.app.canvas.delete_canvas(canvas).unwrap();
    desk.pass(2 * DAY);
    assert_eq!(reasons(desk.app.repos.clean_up().unwrap().kept), labs(Code::RepoNotFound));
    desk.app.canvas.erase(canvas, None).unwrap();
    assert_eq!(reasons(desk.app.repos.clean_up().unwrap().kept), labs(Code::RepoNotFound));
    assert_can_be_listed_again(&desk, repo);
}

#[test]
fn the_last_copy_outlives_another_address() {
    let (desk, repo, _) = Desk::with_labs();
    close_the_course(&desk);
    desk.edit(repo, RepoEdit::Url(desk.git.url("course/other")));
    assert_eq!(desk.repo(repo).state, RepoState::Unpulled);
    let kept = desk.app.repos.clean_up().unwrap().kept;
    assert_eq!(reasons(kept.clone()), labs(Code::RepoNotFound));
    assert_can_be_listed_again(&desk, kept[0].repo);
}

#[test]
fn the_last_copy_outlives_an_undone_address_and_goes_once_its_remote_is_back() {
    let desk = Desk::new();
    desk.origin().commit(LABS);
    let repo = desk.app.canvas.add_repo_node(Default::default()).unwrap();
    desk.edit(repo, RepoEdit::Url(desk.git.url("course/labs")));
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    close_the_course(&desk);
    desk.app.canvas.undo().unwrap();
    assert_eq!(reasons(desk.app.repos.clean_up().unwrap().kept), labs(Code::RepoNotFound));
    desk.origin().commit(LABS);
    assert!(desk.app.repos.clean_up().unwrap().kept.is_empty() && desk.app.repos.storage().unwrap().clones.is_empty());
}
