use std::fs;

use serde_json::json;

use crate::{LABS, Terminal};

#[test]
fn a_repository_is_added_filtered_pulled_and_removed() {
    let terminal = Terminal::new();
    terminal.origin().commit(LABS);
    fs::write(terminal.folder.path().join("rules"), "!tests/\n!tset/\n").unwrap();
    insta::assert_snapshot!(terminal.transcript(&[
        &["repo", "add", &terminal.url()],
        &["repo", "filter", "labs", "--rules", "rules"],
        &["repo", "files", "LABS"],
        &["repo", "pull", "labs"],
        &["repo", "remove", "labs"],
        &["repo", "pull", "labs"],
    ]));
    assert_eq!(fs::read_dir(terminal.folder.path().join("data/repos")).unwrap().count(), 0);
}

#[test]
fn pull_reports_what_changed_and_follows_a_force_push() {
    let terminal = Terminal::with_labs();
    let commit = terminal.origin().commit(&[("README.md", "# Second\n"), ("new.md", "new\n")]);
    assert_eq!(
        terminal.json(&["repo", "pull", "labs"]),
        json!({ "commit": commit, "changed": ["README.md", "new.md"] })
    );
    terminal.origin().git(&["reset", "--hard", "HEAD~1"]);
    let commit = terminal.origin().commit(&[("README.md", "# Second\n")]);
    assert_eq!(terminal.json(&["repo", "pull", "labs"]), json!({ "commit": commit, "changed": ["new.md"] }));

    let listed = &terminal.json(&["repo", "list"])[0];
    assert_eq!(
        [&listed["alias"], &listed["url"], &listed["state"], &listed["commit"]],
        ["labs", &terminal.url(), "pulled", &commit]
    );
    assert!(terminal.folder.path().join("data/repos").join(listed["id"].as_str().unwrap()).is_dir());
}

#[test]
fn a_local_folders_pull_reports_what_changed_since_the_last() {
    let terminal = Terminal::new();
    let work = terminal.folder.path().join("work");
    fs::create_dir(&work).unwrap();
    ["same", "edited", "gone"].iter().for_each(|name| fs::write(work.join(name), name).unwrap());
    terminal.json(&["repo", "add", "./work"]);
    fs::write(work.join("same"), "same").unwrap();
    fs::write(work.join("edited"), "EDITED").unwrap();
    fs::remove_file(work.join("gone")).unwrap();
    assert_eq!(terminal.json(&["repo", "pull", "work"]), json!({ "commit": null, "changed": ["edited", "gone"] }));
    terminal.json(&["repo", "remove", "work"]);
    assert!(work.join("same").exists());
}

#[test]
fn a_failed_add_names_its_cause_and_adds_nothing() {
    let terminal = Terminal::with_labs();
    terminal.git.repo("course/empty");
    let add = |url: &str, more: &[&str]| terminal.error(&[&["repo", "add", url], more].concat());
    assert_eq!(add("https://", &[]), "invalid-url");
    assert_eq!(add(&terminal.git.url("course/missing"), &[]), "repo-not-found");
    assert_eq!(add(&terminal.git.url("course/empty"), &[]), "empty-repo");
    assert_eq!(add(&terminal.url(), &["--branch", "nope"]), "branch-not-found");
    assert_eq!(add(&terminal.url(), &["--alias", "Labs"]), "alias-taken");
    assert_eq!(add(&terminal.url(), &["--alias", "my labs"]), "invalid-alias");
    assert_eq!(add(".", &["--branch", "main"]), "invalid-input");
    assert_eq!(terminal.json(&["repo", "list"]).as_array().unwrap().len(), 1);
    assert_eq!(fs::read_dir(terminal.folder.path().join("data/repos")).unwrap().count(), 1);
}

#[test]
fn an_untrusted_host_comes_with_the_command_that_trusts_it() {
    let terminal = Terminal::new();
    assert_eq!(terminal.json(&["host", "remove", &terminal.git.host()])["trusted"], json!([]));
    let done = terminal.run(&["repo", "add", &terminal.url()]);
    assert!(done.err.ends_with(&format!("lectern host trust {}\n", terminal.git.host())), "{}", done.err);
}

#[test]
fn a_rule_file_is_read_however_it_was_saved_and_a_bad_one_changes_nothing() {
    let terminal = Terminal::with_labs();
    let path = terminal.folder.path().join("rules");
    let filter = ["repo", "filter", "labs", "--rules", "rules"];
    fs::write(&path, "\u{feff}*.py \r\n!tests/\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    terminal.json(&filter);
    fs::write(&path, "src/[").unwrap();
    assert_eq!(terminal.error(&filter), "invalid-rule");
    let files = terminal.json(&["repo", "files", "labs"]);
    let included = files.as_array().unwrap().iter().filter(|file| file["included"] == true);
    assert_eq!(included.map(|file| &file["path"]).collect::<Vec<_>>(), ["src/main.py"]);
}
