use std::path::Path;

use lectern_git::History;
use lectern_test_servers::Origin;
use tempfile::TempDir;

use crate::fixture::files_below;

#[derive(Debug, Default, PartialEq)]
struct Checkout {
    commit: Option<String>,
    branch: Option<String>,
}

fn checkout(folder: &Path) -> Checkout {
    History::of_folder(folder).map(|it| Checkout { commit: it.head(), branch: it.branch() }).unwrap_or_default()
}

fn work_tree() -> (TempDir, Origin) {
    let folder = TempDir::new().unwrap();
    let origin = Origin::at(&folder);
    (folder, origin)
}

#[test]
fn a_plain_folder_has_no_git_state() {
    assert_eq!(checkout(TempDir::new().unwrap().path()), Checkout::default());
}

#[test]
fn a_work_tree_gives_its_commit_and_branch_and_is_not_written_to() {
    let (folder, origin) = work_tree();
    let commit = origin.commit(&[("src/main.py", "")]);
    let before = files_below(folder.path());

    let expected = Checkout { commit: Some(commit), branch: Some("trunk".into()) };
    assert_eq!(checkout(folder.path()), expected);
    assert_eq!(files_below(folder.path()), before);
}

#[test]
fn a_subfolder_has_the_state_of_its_work_tree() {
    let (folder, origin) = work_tree();
    origin.commit(&[("lab1/src/main.py", ""), ("lab10/other.py", ""), ("README.md", "")]);
    assert_eq!(checkout(&folder.path().join("lab1")), checkout(folder.path()));
}

#[test]
fn a_new_repository_has_a_branch_and_a_detached_one_a_commit() {
    let (folder, origin) = work_tree();
    assert_eq!(checkout(folder.path()), Checkout { branch: Some("trunk".into()), ..Checkout::default() });

    let commit = origin.commit(&[("a.py", "")]);
    origin.git(&["switch", "--detach"]);
    let detached = checkout(folder.path());
    assert_eq!((detached.commit, detached.branch), (Some(commit), None));
}

#[test]
fn a_linked_work_tree_has_its_own_branch() {
    let ((_folder, origin), linked) = (work_tree(), TempDir::new().unwrap());
    origin.commit(&[("a.py", "")]);
    origin.git(&["worktree", "add", "-b", "lab/2", linked.path().to_str().unwrap()]);

    let found = checkout(linked.path());

    assert_eq!(found.branch.as_deref(), Some("lab/2"));
}
