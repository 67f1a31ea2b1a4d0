use std::fs;

use lectern_git::{History, Log, blob_id, compact};
use lectern_types::{Entry, EntryKind};

use crate::fixture::{Course, noise};

fn held(course: &Course, depth: u32) -> (usize, bool) {
    let Log { commits, is_short } = History::of_clone(&course.clone).unwrap().log(depth);
    (commits.len(), !is_short)
}

fn commit_some(course: &Course, numbers: std::ops::Range<usize>) {
    for number in numbers {
        course.origin.commit(&[("notes.txt", noise(number))]);
    }
}

#[test]
fn a_clone_is_deepened_in_place_and_then_follows_new_commits() {
    let mut course = Course::new();
    commit_some(&course, 0..5);
    course.pull().unwrap();
    assert_eq!(held(&course, 4), (1, false));

    course.depth = 4;
    course.pull().unwrap();
    assert_eq!((held(&course, 4), held(&course, 100)), ((4, true), (4, false)));

    course.depth = 100;
    course.pull().unwrap();
    commit_some(&course, 5..8);
    course.pull().unwrap();
    assert_eq!(held(&course, 100), (9, true));

    let downloads = || course.server.requests().iter().filter(|line| line.starts_with("POST")).count();
    let before = downloads();
    course.pull().unwrap();
    assert_eq!(downloads(), before);
}

#[test]
fn history_outlasts_a_force_push_and_compaction() {
    let mut course = Course::new();
    course.depth = 100;
    commit_some(&course, 0..2);
    for round in 0..8 {
        commit_some(&course, 10 * (round + 1)..10 * (round + 1) + 3);
        course.pull().unwrap();
        compact(&course.clone, 100, &[]).unwrap();
        assert_eq!(held(&course, 100), (6, true));
        course.origin.git(&["reset", "--quiet", "--hard", "HEAD~3"]);
    }
    let history = History::of_clone(&course.clone).unwrap();
    let newest = &history.log(100).commits[0];
    assert_eq!(history.file_before(Some(&newest.id), "notes.txt", 1 << 20).unwrap(), noise(81).as_bytes());
}

#[test]
fn a_folder_inside_a_work_tree_has_its_own_files_and_uncommitted_changes() {
    let course = Course::new();
    course.origin.commit(&[("labs/a.py", "1"), ("labs/deep/b.py", "2"), ("other.py", "3")]);
    course.origin.commit(&[("labs/deep/b.py", "4"), ("other.py", "5")]);
    for path in ["labs/a.py", "labs/new.py", "other.py"] {
        fs::write(course.origin.path().join(path), "changed").unwrap();
    }
    let history = History::of_folder(&course.origin.path().join("labs")).unwrap();
    let paths = |at: usize| {
        let commit = &history.log(10).commits[at];
        let files = history.files(&commit.id, commit.parents.first().map(String::as_str)).unwrap();
        files.into_iter().map(|(path, _)| path).collect::<Vec<_>>()
    };
    assert_eq!([paths(0), paths(1), paths(2)], [vec!["deep/b.py"], vec!["a.py", "deep/b.py"], vec![]]);
    let files = [("a.py", "changed"), ("deep/b.py", "4"), ("new.py", "changed")];
    assert_eq!(uncommitted(&history, &files), ["a.py", "new.py"]);
}

fn uncommitted(history: &History, files: &[(&str, &str)]) -> Vec<String> {
    let entry = |&(path, text): &(&str, &str)| Entry {
        path: path.to_owned(),
        kind: EntryKind::File,
        blob: blob_id(text.as_bytes()),
        size: text.len() as u64,
    };
    let entries: Vec<Entry> = files.iter().map(entry).collect();
    history.uncommitted(&entries.iter().collect::<Vec<_>>())
}

#[test]
fn what_a_checkout_changes_is_no_uncommitted_work() {
    let course = Course::new();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 4\n";
    course.origin.commit(&[("a.py", "1\n2\n"), ("b.py", "1\n2\n"), ("data.csv", pointer), ("caf\u{e9}.py", "3")]);
    let files = [("a.py", "1\r\n2\r\n"), ("b.py", "1\r\n3\r\n"), ("data.csv", "x,y\n"), ("cafe\u{301}.py", "3")];
    assert_eq!(uncommitted(&History::of_folder(course.origin.path()).unwrap(), &files), ["b.py"]);
}

#[cfg(unix)]
#[test]
fn uncommitted_work_is_seen_past_a_split_index_and_a_pipe_named_gitignore() {
    let course = Course::new();
    course.origin.commit(&[("a.py", "1")]);
    course.origin.git(&["update-index", "--split-index"]);
    let pipe = course.origin.path().join(".gitignore");
    assert!(std::process::Command::new("mkfifo").arg(pipe).status().unwrap().success());
    fs::write(course.origin.path().join("a.py"), "2").unwrap();
    assert_eq!(uncommitted(&History::of_folder(course.origin.path()).unwrap(), &[("a.py", "2")]), ["a.py"]);
}
