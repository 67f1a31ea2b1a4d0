//! No walk opens the data folder, which here is `data` in the user's home.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::json;

use crate::Terminal;

#[test]
fn a_folder_that_holds_it_lists_it_and_its_databases_unopened() {
    let terminal = Terminal::new();
    let home = terminal.folder.path();
    fs::write(home.join("notes.md"), "Hello\n").unwrap();
    fs::write(home.join("data/lab1.md"), "# Lab 1\n\nDue 3 March 2099.\n").unwrap();
    fs::hard_link(home.join("data/lectern.db"), home.join("copy.md")).unwrap();
    let elsewhere = tempfile::tempdir().unwrap();
    symlink(home, elsewhere.path().join("link")).unwrap();
    for (alias, address) in [("a", "~"), ("b", &format!("{}/link/data/..", elsewhere.path().display()))] {
        terminal.json(&["repo", "add", address, "--alias", alias]);
        let files = terminal.json(&["repo", "files", alias]);
        let files: Vec<_> =
            files.as_array().unwrap().iter().map(|file| json!([file["path"], file["reason"]])).collect();
        let own = "Never sent: Lectern's own data";
        assert_eq!(json!(files), json!([["copy.md", own], ["data", own], ["notes.md", "In by default"]]));
        assert_eq!(terminal.json(&["pack", address])["files"].as_array().unwrap().len(), 1);
        assert_eq!(terminal.json(&["course", "scan", address])["deadlines"], json!([]));
    }
}

#[test]
fn it_is_refused_as_a_root_by_any_name() {
    let terminal = Terminal::new();
    fs::create_dir(terminal.folder.path().join("data/inner")).unwrap();
    symlink("data", terminal.folder.path().join("link")).unwrap();
    for address in ["./data", "~/link", "./link/inner", "./data/inner/.."] {
        for command in [&["repo", "add"][..], &["pack"], &["course", "scan"]] {
            assert_eq!(terminal.error(&[command, &[address]].concat()), "invalid-input", "{command:?} {address}");
        }
    }
}
