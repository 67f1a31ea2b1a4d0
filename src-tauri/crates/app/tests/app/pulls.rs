use std::{fs, thread};

use lectern_app::{Point, RepoEdit, RepoState, Watch};
use lectern_test_servers::{Fault, noise};
use lectern_types::{Code, NoticeKind, PullPhase};

use crate::{Desk, LABS};

#[test]
fn a_pasted_url_becomes_a_pulled_node_with_its_totals() {
    let (desk, repo, _) = Desk::with_labs();
    let repo = desk.repo(repo);
    assert_eq!((repo.alias.as_str(), repo.pulled_branch.as_deref()), ("labs", Some("trunk")));
    assert_eq!(repo.commit.unwrap(), desk.origin().git(&["rev-parse", "HEAD"]));
    let totals = repo.totals.unwrap();
    assert_eq!((totals.files, totals.tokens, totals.all_files), (4, 13, 5));
}

#[test]
fn a_folder_page_picks_its_branch_and_becomes_a_rule() {
    let desk = Desk::new();
    desk.origin().commit(LABS);
    desk.origin().git(&["branch", "fix/lab4"]);
    let (repo, _) = desk.start(&format!("http://{}/course/labs/tree/fix/lab4/src", desk.git.host()));
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    let repo = desk.repo(repo);
    assert_eq!((repo.branch.as_deref(), repo.rules.as_str()), (Some("fix/lab4"), "/src/\n"));
    assert_eq!(repo.branches, ["fix/lab4", "trunk"]);
}

#[test]
fn another_branch_is_pulled_once_it_is_picked() {
    let (desk, repo, chat) = Desk::with_labs();
    desk.origin().git(&["switch", "-c", "solutions"]);
    desk.origin().commit(&[("answer.md", "42\n")]);
    desk.origin().git(&["switch", "trunk"]);
    desk.edit(repo, RepoEdit::Branch(Some("solutions".to_owned())));
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    assert_eq!(desk.blocks_sent(chat, "@git:labs:answer.md"), ["labs/answer.md"]);
}

#[test]
fn a_failed_pull_keeps_the_last_snapshot_and_says_that_it_is_old() {
    let (mut desk, repo, chat) = Desk::with_labs();
    desk.origin().commit(&[("README.md", "# Newer\n")]);
    desk.git.set_fault(Fault::DropMidPack);
    assert!(desk.app.repos.pull(repo, Watch::default()).is_err());
    desk.restart();
    let shown = desk.repo(repo);
    assert_eq!((shown.state, shown.error.unwrap().code), (RepoState::Error, Code::Network));

    assert_eq!(desk.ask(chat, "@git:labs:README.md").notices[0].kind, NoticeKind::Stale);
    let sent = &desk.received()[1].1;
    assert!(sent.contains("# Labs\n") && sent.contains("[The last pull of labs failed"), "{sent}");

    desk.git.set_fault(Fault::None);
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    assert_eq!(desk.ask(chat, "@git:labs:README.md").notices, []);
}

#[test]
fn a_pull_shows_progress_and_a_cancelled_one_leaves_no_trace() {
    let desk = Desk::new();
    desk.origin().commit(&[("a", noise(0, 20_000))]);
    desk.git.set_fault(Fault::HoldMidPack);
    let repo = desk.app.canvas.start(desk.git.url("course/labs"), Point::default()).unwrap().repo;
    desk.repo_when(repo, |repo| repo.progress.is_some_and(|progress| progress.phase == PullPhase::Receiving));
    desk.app.repos.cancel_pull(repo).unwrap();
    let after = desk.repo_when(repo, |repo| repo.state != RepoState::Pulling);
    assert_eq!((after.state, after.error), (RepoState::Unpulled, None));
}

#[test]
fn pulls_from_two_threads_and_another_process_all_end_well() {
    let (desk, repo, _) = Desk::with_labs();
    let commit = desk.origin().commit(&[("new.md", "new\n")]);
    let apps = [desk.app.clone(), desk.app.clone(), desk.another_process()];
    let pulls = apps.map(|app| thread::spawn(move || app.repos.pull(repo, Watch::default()).is_ok()));
    assert_eq!(pulls.map(|pull| pull.join().unwrap()), [true; 3]);
    assert_eq!(desk.repo(repo).commit, Some(commit));
}

#[test]
fn an_untrusted_host_is_not_contacted_and_names_what_to_trust() {
    let desk = Desk::new();
    desk.origin().commit(LABS);
    desk.app.repos.distrust_host(desk.git.host()).unwrap();
    let repo = desk.app.repos.add_global_repo(desk.git.url("course/labs"), None).unwrap();
    let error = desk.repo_when(repo, |repo| repo.state == RepoState::Error).error.unwrap();
    assert_eq!((error.code, desk.git.requests().len()), (Code::HostNotAllowed, 0));
    desk.app.repos.trust_host(error.host.unwrap(), None).unwrap();
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
}

#[test]
fn a_bad_address_is_a_new_nodes_error_but_never_costs_a_snapshot() {
    let (desk, pulled, _) = Desk::with_labs();
    let new = desk.app.canvas.add_repo_node(Point::default()).unwrap();
    assert_eq!(desk.repo(new).state, RepoState::Unpulled);
    let typed = || RepoEdit::Url("ftp://me:hunter2@example.org/labs".to_owned());
    desk.edit(new, typed());
    assert!(desk.app.repos.pull(new, Watch::default()).is_err());
    let shown = desk.repo(new);
    assert_eq!(shown.error.unwrap().code, Code::InvalidUrl);
    assert!(!shown.url.contains("hunter2"), "{}", shown.url);

    assert_eq!(desk.app.repos.edit_repo(pulled, typed()).unwrap_err().code, Code::InvalidUrl);
    assert_eq!(desk.repo(pulled).state, RepoState::Pulled);
}

#[test]
fn another_address_starts_over_and_the_alias_follows_until_it_is_chosen() {
    let (desk, repo, _) = Desk::with_labs();
    desk.edit(repo, RepoEdit::Url(desk.git.url("course/notes")));
    let shown = desk.repo(repo);
    assert_eq!((shown.state, shown.alias.as_str(), shown.commit), (RepoState::Unpulled, "notes", None));
    desk.edit(repo, RepoEdit::Alias("mine".to_owned()));
    desk.edit(repo, RepoEdit::Url(desk.git.url("course/labs")));
    assert_eq!(desk.repo(repo).alias, "mine");
}

#[test]
fn a_lost_clone_is_unpulled_and_a_damaged_cache_is_replaced() {
    let (mut desk, repo, chat) = Desk::with_labs();
    let home = desk.home.path().to_owned();
    fs::remove_dir_all(home.join("repos")).unwrap();
    for file in ["cache.db", "cache.db-wal", "cache.db-shm"] {
        fs::remove_file(home.join(file)).unwrap();
    }
    fs::write(home.join("cache.db"), "noise ".repeat(999)).unwrap();
    desk.restart();
    assert_eq!(desk.repo(repo).state, RepoState::Unpulled);
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    assert_eq!(desk.blocks_sent(chat, "@git:labs:README.md"), ["labs/README.md"]);
    assert!(fs::read(home.join("cache.db")).unwrap().starts_with(b"SQLite format 3"));
}

#[test]
fn a_new_node_keeps_up_to_date_and_a_clone_that_does_not_is_called_old() {
    let (desk, repo, chat) = Desk::with_labs();
    assert!(desk.repo(repo).auto_pull);
    desk.edit(repo, RepoEdit::AutoPull(false));
    let prompt =
        || desk.app.chats.inspect_draft(chat, "@git:labs:README.md".into()).unwrap().messages.pop().unwrap().text;

    desk.pass(6 * crate::DAY);
    assert!(!prompt().contains("checked"));
    desk.pass(3 * crate::DAY);
    assert!(
        prompt().contains("[labs has not been checked for 9 days, so its files are as they were on 15 January 2027")
    );
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    assert!(!prompt().contains("checked"));
}

#[test]
fn a_permalink_stays_at_its_commit() {
    let desk = Desk::new();
    let old = desk.origin().commit(LABS);
    desk.origin().commit(&[("src/raft.go", "package newer\n")]);
    desk.origin().git(&["config", "uploadpack.allowReachableSHA1InWant", "true"]);
    let (repo, chat) = desk.start(&format!("http://{}/course/labs/blob/{old}/src/raft.go", desk.git.host()));
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    desk.pass(30 * crate::DAY);

    assert_eq!(desk.ask(chat, "@git:labs:src/raft.go").notices, []);
    assert!(desk.received()[1].1.contains("package raft"));
    assert_eq!((desk.repo(repo).commit, desk.repo(repo).branch), (Some(old.clone()), Some(old)));
}
