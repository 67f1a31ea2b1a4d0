//! Backups, the ways on from a damaged database, and the clones that may be the last copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use lectern_app::{App, Environment};
use lectern_test_servers::until;
use serde_json::json;

use crate::Terminal;

fn data(terminal: &Terminal, name: &str) -> PathBuf {
    terminal.folder.path().join("data").join(name)
}

fn window(terminal: &Terminal) -> std::sync::Arc<App> {
    App::open(Environment { home: data(terminal, ""), ..Environment::default() }).unwrap()
}

fn change_bytes(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn sends(terminal: &Terminal, mention: &str, text: &str) -> bool {
    terminal.json(&["prompt", mention])["text"].as_str().unwrap().contains(text)
}

#[test]
fn each_kind_of_damage_is_offered_the_backup_and_is_kept() {
    let harms: [fn(&Path); 4] = [
        |path| change_bytes(path, |bytes| bytes.truncate(100_000)),
        |path| change_bytes(path, |bytes| bytes[..4096].fill(b'x')),
        |path| change_bytes(path, Vec::clear),
        |path| fs::remove_file(path).unwrap(),
    ];
    let terminal = Terminal::with_labs();
    let database = data(&terminal, "lectern.db");
    assert_eq!(terminal.error(&["storage", "restore"]), "invalid-input");
    for harm in harms {
        harm(&database);
        let damaged = fs::read(&database).ok();
        assert_eq!(terminal.error(&["storage", "clean"]), "data-damaged");
        assert!(terminal.run(&["repo", "list"]).err.contains("run: lectern storage restore\n"));

        let restored = terminal.json(&["storage", "restore"]);

        assert_eq!(fs::read(Path::new(restored["damaged"].as_str().unwrap()).join("lectern.db")).ok(), damaged);
        assert!(sends(&terminal, "@git:labs:README.md", "# Labs"));
    }
}

#[test]
fn the_newest_sound_backup_comes_back_and_the_clones_that_it_does_not_know_stay() {
    let terminal = Terminal::with_labs();
    let notes = terminal.git.repo("course/notes");
    notes.commit(&[("week1.md", "Quorums\n")]);
    terminal.json(&["repo", "add", &terminal.git.url("course/notes")]);
    let commit = terminal.origin().commit(&[("README.md", "# Newer\n")]);
    terminal.json(&["repo", "pull", "labs"]);
    let newer = terminal.json(&["storage", "backup"]);
    change_bytes(Path::new(newer["backup"]["path"].as_str().unwrap()), |bytes| bytes[8192..40_000].fill(0));
    fs::remove_dir_all(terminal.git.root().join("course")).unwrap();
    fs::remove_file(data(&terminal, "lectern.db")).unwrap();

    assert_ne!(terminal.json(&["storage", "restore"])["backup"]["path"], newer["backup"]["path"]);

    let listed = terminal.json(&["repo", "list"]);
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]["commit"]), (1, &json!(commit)));
    assert!(sends(&terminal, "@git:labs:README.md", "# Newer"));
    let kept = &terminal.json(&["storage", "clean"])["kept"][0];
    assert_eq!((&kept["alias"], &kept["why"]["code"]), (&json!("notes"), &json!("repo-not-found")));
    terminal.json(&["storage", "relist", "notes"]);
    assert!(sends(&terminal, "@git:notes", "Quorums"));
}

#[test]
fn with_no_backup_the_way_on_is_to_start_afresh() {
    let terminal = Terminal::with_labs();
    fs::remove_dir_all(data(&terminal, "backups")).unwrap();
    fs::write(data(&terminal, "lectern.db"), "").unwrap();
    assert!(terminal.run(&["repo", "list"]).err.contains("lectern storage restore --afresh"));
    assert_eq!(terminal.error(&["storage", "restore"]), "not-found");
    terminal.json(&["storage", "restore", "--afresh"]);
    assert_eq!(terminal.json(&["repo", "list"]), json!([]));
    terminal.json(&["storage", "relist", "labs"]);
    assert!(sends(&terminal, "@git:labs:README.md", "# Labs"));
}

#[test]
fn a_new_database_does_not_push_out_the_backups_of_the_old_one() {
    let terminal = Terminal::with_labs();
    fs::remove_file(data(&terminal, "lectern.db")).unwrap();
    let damaged = terminal.json(&["storage", "restore", "--afresh"])["damaged"].as_str().unwrap().to_owned();
    terminal.json(&["storage", "relist", "labs"]);
    (0..4).for_each(|_| _ = terminal.json(&["storage", "backup"]));
    let names = fs::read_dir(Path::new(&damaged).join("backups")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().ends_with(".db")).count(), 1);
}

#[test]
fn damage_that_a_backup_finds_stops_the_next_start_and_can_be_overlooked() {
    let terminal = Terminal::with_labs();
    let note = "xnote ".repeat(100);
    window(&terminal).canvas.add_note_node(Default::default(), note.clone()).unwrap();
    change_bytes(&data(&terminal, "lectern.db"), |bytes| {
        let at = bytes.windows(note.len()).position(|it| it == note.as_bytes()).unwrap();
        bytes[at / 4096 * 4096..][..4096].fill(0);
    });
    assert_eq!(terminal.error(&["storage", "backup"]), "data-damaged");
    assert!(terminal.run(&["repo", "list"]).err.contains("--as-it-is"));
    terminal.json(&["storage", "restore", "--as-it-is"]);
    assert!(sends(&terminal, "@git:labs:README.md", "# Labs"));

    let open = window(&terminal);
    assert_eq!(terminal.error(&["storage", "restore"]), "busy");
    drop(open);
    terminal.json(&["storage", "restore"]);
    terminal.json(&["storage", "backup"]);
}

#[test]
fn a_large_database_is_backed_up_by_a_process_of_its_own() {
    let terminal = Terminal::new();
    let app = window(&terminal);
    while app.repos.storage().unwrap().database_bytes < 5 << 20 {
        app.canvas.add_note_node(Default::default(), "word ".repeat(19_000)).unwrap();
    }
    terminal.json(&["repo", "list"]);
    until(|| app.bytes_due_for_backup().is_none());
    assert_eq!(app.repos.storage().unwrap().backups.len(), 1);
    assert!(fs::read_to_string(data(&terminal, "lectern.log")).unwrap().contains("task=\"storage\""));
}

#[test]
fn removing_a_repository_keeps_the_last_copy_and_says_why() {
    let terminal = Terminal::with_labs();
    fs::remove_dir_all(terminal.origin().path()).unwrap();
    let removed = terminal.run(&["repo", "remove", "labs"]);
    assert!(removed.status == 0 && removed.err.contains("Kept the clone of labs, which may be the last copy."));
    assert_eq!(terminal.error(&["storage", "free", "labs"]), "repo-not-found");

    let id = terminal.json(&["storage"])["clones"][0]["repo"].as_str().unwrap().to_owned();
    let files = terminal.folder.path().join("files");
    let clone = data(&terminal, &format!("repos/{id}"));
    terminal.origin().git(&["clone", "--quiet", clone.to_str().unwrap(), files.to_str().unwrap()]);
    assert!(files.join("README.md").exists());
    terminal.json(&["storage", "free", &id, "--force"]);
    assert!(!clone.exists());
}

#[test]
fn what_was_deleted_is_listed_and_erased() {
    let terminal = Terminal::new();
    let app = window(&terminal);
    let note = app.canvas.add_note_node(Default::default(), "My diary".to_owned()).unwrap();
    let erase = ["canvas", "erase", &note.to_string(), "--yes"];
    assert_eq!(terminal.error(&erase), "not-found");
    app.canvas.delete_nodes(vec![note]).unwrap();
    let listed = &terminal.json(&["canvas", "deleted"])[0];
    assert_eq!([&listed["id"], &listed["kind"]], [&json!(note), &json!("note")]);
    assert_eq!(terminal.run(&erase[..3]).status, 2);
    assert_eq!(terminal.run(&erase).out, "Erased My diary.\n");
    assert!(app.canvas.deleted().unwrap().is_empty());
}

#[test]
fn limits_that_are_set_at_once_are_all_kept() {
    let terminal = Terminal::new();
    for value in 1..=8 {
        let start =
            |flag| terminal.command(&["limits", flag, &value.to_string()]).stdout(Stdio::null()).spawn().unwrap();
        for mut run in ["--files", "--depth", "--unused-days"].map(start) {
            assert!(run.wait().unwrap().success());
        }
        let limits = terminal.json(&["limits"]);
        assert_eq!([&limits["files"], &limits["depth"], &limits["unused_days"]], [&json!(value); 3]);
    }
}

#[test]
fn whatever_erases_says_that_a_damaged_database_may_still_hold_it() {
    let mut terminal = Terminal::with_labs();
    terminal.set("LECTERN_PASSPHRASE", "for the vault");
    let warns = |arguments: &[&str]| {
        let done = terminal.run(arguments);
        assert_eq!(done.status, 0, "{}", done.err);
        done.err.contains("may still hold it")
    };
    assert!(!warns(&["learner", "erase", "--yes"]));
    terminal.json(&["key", "generate", "laptop"]);
    terminal.json(&["storage", "backup"]);
    change_bytes(&data(&terminal, "lectern.db"), |bytes| bytes[..4096].fill(b'x'));
    terminal.json(&["storage", "restore"]);
    for arguments in [["key", "remove", "laptop"], ["vault", "reset", "--yes"], ["learner", "erase", "--yes"]] {
        assert!(warns(&arguments), "{arguments:?}");
    }
}
