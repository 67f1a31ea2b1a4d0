use std::fs;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lectern_test_servers::Origin;
use lectern_types::{Code, NodeId, RepoId};
use tempfile::TempDir;

use crate::Desk;

fn project() -> (TempDir, Origin) {
    let parent = tempfile::tempdir().unwrap();
    let origin = Origin::at(parent.path().join("My Work"));
    origin.commit(&[("a.py", "old = 1\n"), ("kept.log", "tracked\n"), (".gitignore", "*.log\n")]);
    (parent, origin)
}

fn verdicts(desk: &Desk, repo: RepoId) -> Vec<String> {
    desk.app.repos.files(repo).unwrap().into_iter().map(|file| format!("{}: {}", file.path, file.reason)).collect()
}

#[test]
fn each_send_reads_the_folder_as_it_stands_and_writes_nothing_to_it() {
    let (desk, (_parent, origin)) = (Desk::new(), project());
    let (_, chat) = desk.start(origin.path().to_str().unwrap());
    desk.app.chats.preview(chat, "@git:my-work".into()).unwrap();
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
    let tokens = || desk.app.chats.preview(chat, "@git:my-work:a.py".into()).unwrap().mentions[0].tokens;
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
    let error = desk.app.chats.send(chat, "@git:my-work".into()).unwrap_err();
    assert!(error.code == Code::RepoNotFound && error.message.contains("My Work"), "{error:?}");
}

#[test]
fn a_folder_of_clones_keeps_each_ones_tracked_files() {
    let (desk, (parent, _origin)) = (Desk::new(), project());
    let (repo, _) = desk.start(parent.path().to_str().unwrap());
    assert!(verdicts(&desk, repo).contains(&"My Work/kept.log: In by default".to_owned()));
}

fn notices(desk: &Desk, chat: NodeId, message: &str) -> Vec<String> {
    desk.app.chats.preview(chat, message.into()).unwrap().notices.into_iter().map(|notice| notice.text).collect()
}

#[cfg(unix)]
#[test]
fn what_cannot_be_read_costs_that_file_alone() {
    let (desk, (_parent, origin)) = (Desk::new(), project());
    fs::create_dir(origin.path().join("run")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(origin.path().join("run/.gitignore")).status().unwrap().success());
    fs::File::create(origin.path().join("run/lecture.raw")).unwrap().set_len(5_000_000_000).unwrap();
    fs::write(origin.path().join("run/a\nb.py"), "odd\n").unwrap();
    fs::write(origin.path().join("run/job.py"), "work()\n").unwrap();
    let (repo, chat) = desk.start(origin.path().to_str().unwrap());
    assert_eq!(
        verdicts(&desk, repo)[3..],
        [
            "run/.gitignore: Never sent: a pipe, socket or device",
            "run/a\nb.py: Never sent: named with a control character",
            "run/job.py: In by default",
            "run/lecture.raw: Never sent: too large to read",
        ]
    );
    assert_eq!(desk.blocks_sent(chat, "@git:my-work:run"), ["my-work/run/job.py"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_stay_apart_and_are_sent() {
    use std::os::unix::ffi::OsStrExt;
    let (desk, (_parent, origin)) = (Desk::new(), project());
    for name in [b"l\xf8s.c", b"l\xe5s.c"] {
        fs::write(origin.path().join(std::ffi::OsStr::from_bytes(name)), "int x;\n").unwrap();
    }
    let (_, chat) = desk.start(origin.path().to_str().unwrap());
    assert_eq!(desk.blocks_sent(chat, "@git:my-work:*.c"), ["my-work/l%E5s.c", "my-work/l%F8s.c"]);
}

#[test]
fn logs_that_keep_growing_are_sent_as_they_stood() {
    let (desk, (_parent, origin), done) = (Desk::new(), project(), AtomicBool::new(false));
    let open = |name| fs::File::create(origin.path().join(name)).unwrap();
    let mut logs = ["one.out", "two.out", "three.out"].map(open);
    let (_, chat) = desk.start(origin.path().to_str().unwrap());
    let sent = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                logs.iter_mut().for_each(|log| log.write_all(b"\n").unwrap());
                std::thread::sleep(Duration::from_micros(200));
            }
        });
        let previews = [(); 5].map(|()| desk.app.chats.preview(chat, "@git:my-work".into()));
        done.store(true, Ordering::Relaxed);
        previews.map(|preview| preview.unwrap().usage.files)
    });
    assert_eq!(sent, [6; 5]);
}

#[test]
fn a_submodule_is_named_as_one() {
    let (desk, (_parent, origin)) = (Desk::new(), project());
    Origin::at(origin.path().join("starter")).commit(&[("list.c", "int length;\n")]);
    origin.git(&["add", "starter"]);
    let (_, chat) = desk.start(origin.path().to_str().unwrap());
    assert_eq!(
        notices(&desk, chat, "@git:my-work"),
        ["Not readable as text, so not sent from my-work: starter (a submodule)."]
    );
    let error = desk.app.chats.send(chat, "@git:my-work:starter/list.c".into()).unwrap_err();
    assert_eq!(error.message, "my-work/starter/list.c cannot be sent: starter is a submodule.");
}

#[test]
fn only_the_student_hears_of_a_file_that_is_perhaps_ignored() {
    let (desk, (_parent, origin)) = (Desk::new(), project());
    fs::write(origin.path().join(".git/index"), "torn").unwrap();
    let (_, chat) = desk.start(origin.path().to_str().unwrap());
    let expected = "Perhaps ignored by git, whose files here cannot be read, so not sent from my-work: kept.log.";
    assert_eq!(notices(&desk, chat, "@git:my-work"), [expected]);
    assert_eq!(desk.blocks_sent(chat, "@git:my-work"), ["my-work/.gitignore", "my-work/a.py"]);
    assert!(!desk.received()[1].1.contains("kept.log"));
}

#[test]
fn marks_hold_in_a_clone_as_in_a_folder_and_in_the_next_process() {
    let desk = Desk::new();
    let (bundle, page) = ("function a(e){return b(e,1)}".repeat(200), "# Lab 1\n\nDue 3 March 2099.\n");
    let files = [(".gitattributes", "gen/** linguist-generated\n"), ("gen/lab1.md", page), ("site/a.js", &bundle)];
    let origin = desk.git.repo("course/site");
    origin.commit(&files);
    for address in [&desk.git.url("course/site"), origin.path().to_str().unwrap()] {
        let (repo, _) = desk.start(address);
        let expected =
            ["gen/lab1.md: Out by default: a generated file", "site/a.js: Out by default: a minified or map file"];
        assert_eq!(verdicts(&desk, repo)[1..], expected);
        assert!(!desk.another_process().repos.files(repo).unwrap()[2].included);
    }
    assert!(desk.app.courses.scan_course(origin.path().to_str().unwrap()).unwrap().0.dates.deadlines.is_empty());
}

#[test]
fn many_ranges_read_their_file_no_more_often_than_one() {
    let (desk, (_parent, origin)) = (Desk::new(), project());
    origin.commit(&[("long.py", "x = 1\n".repeat(500))]);
    let (_, chat) = desk.start(origin.path().to_str().unwrap());
    let reads = |ranges: usize| {
        let message: String = (1..=ranges).map(|at| format!("@git:my-work:long.py#L{} ", at * 5)).collect();
        let app = desk.another_process();
        assert_eq!(app.chats.preview(chat, message.as_str().into()).unwrap().mentions[ranges - 1].tokens, 5);
        app.repos.files_read()
    };
    assert!(reads(1) >= reads(100));
}
