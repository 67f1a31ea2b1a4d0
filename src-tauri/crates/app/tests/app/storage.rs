use std::fs;
use std::path::PathBuf;

use lectern_app::{LimitsEdit, RepoEdit, RepoState, Watch};
use lectern_chat::snapshot;
use lectern_library::{Freshness, Library};
use lectern_store::Store;
use lectern_test_servers::{noise, until};
use lectern_types::RepoId;

use crate::{DAY, Desk};

fn clone_of(desk: &Desk, repo: RepoId) -> PathBuf {
    desk.home.path().join("repos").join(repo.to_string())
}

/// A count in the background may be reading the clone, which spares it until the next cleanup.
fn clean_until_gone(desk: &Desk, repo: RepoId) {
    until(|| desk.app.repos.clean_up().is_ok() && !clone_of(desk, repo).exists());
}

fn unused_for(days: u32) -> LimitsEdit {
    LimitsEdit { unused_days: Some(days), ..LimitsEdit::default() }
}

fn bytes(desk: &Desk, repo: RepoId) -> usize {
    desk.app.repos.storage().unwrap().clones.iter().find(|clone| clone.repo == repo).unwrap().bytes
}

fn cached_blobs(desk: &Desk) -> i64 {
    let cache = rusqlite::Connection::open(desk.home.path().join("cache.db")).unwrap();
    cache.query_row("SELECT count(*) FROM facts", [], |row| row.get(0)).unwrap()
}

#[test]
fn a_deleted_nodes_clone_stays_for_a_day() {
    let (desk, repo, _) = Desk::with_labs();
    let node = desk.repo(repo).node.unwrap().id;
    desk.app.canvas.delete_nodes(vec![node]).unwrap();
    desk.pass(DAY - 1);
    desk.app.repos.clean_up().unwrap();
    assert!(desk.app.repos.storage().unwrap().clones[0].deleted);
    desk.pass(1);
    clean_until_gone(&desk, repo);
    assert!(desk.app.repos.storage().unwrap().clones.is_empty());
}

#[test]
fn an_unused_clone_goes_back_to_unpulled_and_keeps_its_settings() {
    let (desk, repo, chat) = Desk::with_labs();
    desk.edit(repo, RepoEdit::Rules("src/\n".to_owned()));
    desk.pass(80 * DAY);
    desk.ask(chat, "@git:labs");
    desk.pass(89 * DAY);
    desk.app.housekeeper.do_due_chores().unwrap();
    assert_eq!(desk.repo(repo).state, RepoState::Pulled);

    desk.pass(DAY);
    desk.app.repos.edit_limits(unused_for(0)).unwrap();
    desk.app.repos.clean_up().unwrap();
    assert_eq!(desk.repo(repo).state, RepoState::Pulled);

    desk.app.repos.edit_limits(unused_for(90)).unwrap();
    clean_until_gone(&desk, repo);
    let shown = desk.repo(repo);
    assert_eq!((shown.state, shown.rules.as_str()), (RepoState::Unpulled, "src/\n"));
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    assert_eq!(desk.blocks_sent(chat, "@git:labs").len(), 2);
}

#[test]
fn orphans_half_finished_pulls_and_unused_cache_entries_go() {
    let (desk, repo, _) = Desk::with_labs();
    let commit = desk.origin().commit(&[("README.md", "# Newer\n")]);
    desk.app.repos.pull(repo, Watch::default()).unwrap();
    desk.repo_when(repo, |repo| repo.commit.as_ref() == Some(&commit) && repo.totals.is_some());
    let leftovers = [clone_of(&desk, RepoId::random()), clone_of(&desk, repo).join("incoming-1-0")];
    for folder in &leftovers {
        fs::create_dir(folder).unwrap();
        fs::write(folder.join("pack"), [0; 5000]).unwrap();
    }
    assert_eq!(cached_blobs(&desk), 5);
    assert!(desk.app.repos.clean_up().unwrap().freed_bytes >= 10_000);
    assert!(leftovers.iter().all(|folder| !folder.exists()));
    assert_eq!((cached_blobs(&desk), desk.repo(repo).state), (4, RepoState::Pulled));
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_data_folder_is_deleted_and_nothing_that_lectern_did_not_make() {
    let (desk, repo, _) = Desk::with_labs();
    let outside = tempfile::tempdir().unwrap();
    let kept = [outside.path().join("incoming-1-0/thesis.tex"), desk.home.path().join("repos/mine/notes.md")];
    for file in &kept {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "work").unwrap();
    }
    let (local, _) = desk.start(outside.path().to_str().unwrap());
    fs::remove_dir_all(clone_of(&desk, repo)).unwrap();
    for link in [repo, RepoId::random()] {
        std::os::unix::fs::symlink(outside.path(), clone_of(&desk, link)).unwrap();
    }
    desk.app.repos.clean_up().unwrap();
    assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    desk.app.canvas.delete_nodes(vec![desk.repo(local).node.unwrap().id]).unwrap();
    desk.pass(100 * DAY);
    clean_until_gone(&desk, local);
    assert!(kept.iter().all(|file| file.exists()));
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_old_scratch_folder_goes_only_if_lectern_named_it() {
    let desk = Desk::new();
    let folders =
        ["scratch-notes".to_owned(), format!("scratch-{}", RepoId::random())].map(|it| desk.home.path().join(it));
    for folder in &folders {
        fs::create_dir(folder).unwrap();
        fs::File::open(folder).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    desk.app.repos.clean_up().unwrap();
    assert_eq!(folders.map(|folder| folder.exists()), [true, false]);
}

#[test]
fn freeing_a_clone_whose_last_pull_failed_leaves_it_unpulled() {
    let (desk, repo, _) = Desk::with_labs();
    desk.app.repos.distrust_host(desk.git.host()).unwrap();
    assert!(desk.app.repos.pull(repo, Watch::default()).is_err());
    desk.app.repos.free_clone(repo, true).unwrap();
    assert_eq!(desk.repo(repo).state, RepoState::Unpulled);
}

#[test]
fn after_100_pulls_a_clone_is_at_most_twice_a_fresh_one() {
    let desk = Desk::new();
    desk.origin().commit(&[("steady.png", noise(999, 3000))]);
    let (repo, _) = desk.start(&desk.git.url("course/labs"));
    for seed in 0..100 {
        desk.origin().commit(&[("changing.png", noise(seed, 500))]);
        assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    }
    let (fresh, _) = desk.start(&desk.git.url("course/labs"));
    assert!(bytes(&desk, repo) <= 2 * bytes(&desk, fresh), "{} and {}", bytes(&desk, repo), bytes(&desk, fresh));
}

#[test]
fn compaction_and_cleanup_spare_a_reader_in_another_process() {
    let (desk, repo, _) = Desk::with_labs();
    let row = Store::open(&desk.home.path().join("lectern.db")).unwrap().read(|tx| tx.repo(repo)).unwrap();
    let held = snapshot(&row, &Library::open(desk.home.path(), Default::default(), Default::default()), Freshness::Now)
        .unwrap();
    for seed in 0..6 {
        desk.origin().commit(&[("README.md", noise(seed, 500))]);
        assert!(desk.app.repos.pull(repo, Watch::default()).is_ok());
    }
    desk.pass(100 * DAY);
    desk.app.repos.clean_up().unwrap();
    assert_eq!(held.text(held.files().find("README.md").unwrap()).unwrap(), "# Labs\n");
    drop(held);
    clean_until_gone(&desk, repo);
}
