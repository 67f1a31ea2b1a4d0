use std::fs;

use lectern_test_servers::Origin;
use lectern_types::{Code, RepoId};
use tempfile::TempDir;

use crate::Desk;

fn project() -> (TempDir, Origin) {
    let parent = tempfile::tempdir().unwrap();
    let origin = Origin::at(parent.path().join("My Work"));
    origin.commit(&[("a.py", "old = 1\n"), ("kept.log", "tracked\n"), (".gitignore", "*.log\n")]);
    (parent, origin)
}

fn verdicts(desk: &Desk, repo: RepoId) -> Vec<String> {
    desk.app.files(repo).unwrap().into_iter().map(|file| format!("{}: {}", file.path, file.reason)).collect()
}

#[test]
fn each_send_reads_the_folder_as_it_stands_and_writes_nothing_to_it() {
    let (desk, (_parent, origin)) = (Desk::new(), project());
    let (_, chat) = desk.start(origin.path().to_str().unwrap());
    desk.app.preview(chat, "@git:my-work".into()).unwrap();
    for (path, text) in [("a.py", "new = 2\n"), ("b.py", "untracked\n"), ("noise.log", "ignored\n")] {
        fs::write(origin.path().join(path), text).unwrap();
    }
    let status = origin.git(&["status", "--porcelain", "--ignored"]);
    let expected = ["my-work/.gitignore", "my-work/a.py", "my-work/b.py", "my-work/kept.log"];
    assert_eq!(desk.blocks_sent(chat, "@git:my-work"), expected);
    assert!(desk.received()[1].1.contains("new = 2"));
    assert_eq!(origin.git(&["status", "--porcelain", "--ignored"]), status);
}

#[test]
fn the_meter_never_counts_one_version_of_a_file_and_loads_another() {
    let (desk, (_parent, origin)) = (Desk::new(), project());
    let (_, chat) = desk.start(origin.path().to_str().unwrap());
    let tokens = || desk.app.preview(chat, "@git:my-work:a.py".into()).unwrap().mentions[0].tokens;
    assert_eq!(tokens(), 5);
    fs::write(origin.path().join("a.py"), "old = 1\n".repeat(10)).unwrap();
    assert_eq!(tokens(), 50);
}

#[test]
fn a_folder_outside_git_honours_its_own_gitignore_only() {
    let (desk, parent) = (Desk::new(), tempfile::tempdir().unwrap());
    let folder = parent.path().join("notes");
    fs::create_dir(&folder).unwrap();
    for (path, text) in [("../.gitignore", "*\n"), (".gitignore", "*.tmp\n"), ("a.md", "a\n"), ("b.tmp", "b\n")] {
        fs::write(folder.join(path), text).unwrap();
    }
    let (repo, _) = desk.start(folder.to_str().unwrap());
    assert_eq!(verdicts(&desk, repo), [".gitignore: In by default", "a.md: In by default"]);
}

#[cfg(unix)]
#[test]
fn links_are_listed_and_never_followed() {
    let (desk, (parent, origin)) = (Desk::new(), project());
    origin.commit(&[("docs/private.txt", "once tracked\n")]);
    fs::write(parent.path().join("private.txt"), "not for the model\n").unwrap();
    fs::remove_dir_all(origin.path().join("docs")).unwrap();
    std::os::unix::fs::symlink(parent.path(), origin.path().join("docs")).unwrap();
    let (repo, chat) = desk.start(origin.path().to_str().unwrap());
    assert!(verdicts(&desk, repo).contains(&"docs: Never sent: a symbolic link".to_owned()));
    assert_eq!(desk.blocks_sent(chat, "@git:my-work").len(), 3);
}

#[test]
fn a_folder_that_has_gone_is_named() {
    let (desk, (parent, origin)) = (Desk::new(), project());
    let (_, chat) = desk.start(origin.path().to_str().unwrap());
    drop(parent);
    let error = desk.app.send(chat, "@git:my-work".into()).unwrap_err();
    assert!(error.code == Code::RepoNotFound && error.message.contains("My Work"), "{error:?}");
}

#[test]
fn a_folder_of_clones_keeps_each_ones_tracked_files() {
    let (desk, (parent, _origin)) = (Desk::new(), project());
    let (repo, _) = desk.start(parent.path().to_str().unwrap());
    assert!(verdicts(&desk, repo).contains(&"My Work/kept.log: In by default".to_owned()));
}
