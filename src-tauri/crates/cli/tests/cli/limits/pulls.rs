use std::fs::File;

use lectern_test_servers::noise;

use super::endless;
use crate::Terminal;

/// What `publish` has prepared is refused, and the last commit still serves.
#[track_caller]
fn assert_refused(limit: &str, publish: impl FnOnce(&Terminal)) {
    let terminal = Terminal::with_labs();
    let before = terminal.json(&["repo", "list"])[0]["commit"].clone();
    publish(&terminal);
    terminal.assert_refuses(&["repo", "pull", "labs"], "too-large", limit);
    assert_eq!(terminal.json(&["repo", "list"])[0]["commit"], before);
    assert!(terminal.capped_json(&["prompt", "@git:labs:README.md"])["text"].as_str().unwrap().contains("# Labs"));
}

/// Commits a tree that names one folder a thousand times at each level, with a thousand files at the last.
fn publish_nested(terminal: &Terminal, levels: usize) {
    let origin = terminal.origin();
    let (mut id, mut mode) = (origin.git(&["rev-parse", "HEAD:README.md"]), "100644");
    for _ in 0..levels {
        let bytes: Vec<u8> = (0..20).map(|at| u8::from_str_radix(&id[2 * at..2 * at + 2], 16).unwrap()).collect();
        let entry = |n| [format!("{mode} {n:03}\0").as_bytes(), &bytes].concat();
        terminal.write("tree", (0..1000).flat_map(entry).collect::<Vec<_>>());
        id = origin.git(&["hash-object", "-w", "-t", "tree", terminal.folder.path().join("tree").to_str().unwrap()]);
        mode = "40000";
    }
    origin.git(&["update-ref", "HEAD", &origin.git(&["commit-tree", "-m", "Unfold", &id])]);
}

#[test]
fn a_billion_files() {
    assert_refused("200,000 files", |terminal| publish_nested(terminal, 3));
}

#[test]
fn folders_that_are_too_deep() {
    assert_refused("128 levels", |terminal| drop(terminal.origin().commit(&[(&("a/".repeat(129) + "b"), "")])));
}

#[test]
fn a_large_video_costs_that_file_alone() {
    let terminal = Terminal::with_labs();
    let origin = terminal.origin();
    File::create(origin.path().join("lecture.mp4")).unwrap().set_len(150_000_000).unwrap();
    // Git then writes the file straight into a pack, and sends it from there as it is.
    origin.git(&["config", "core.bigFileThreshold", "1m"]);
    origin.commit(&[("README.md", "# Changed\n")]);

    terminal.capped_json(&["repo", "pull", "labs"]);

    let files = terminal.capped_json(&["repo", "files", "labs"]);
    let video = files.as_array().unwrap().iter().find(|file| file["path"] == "lecture.mp4").unwrap();
    assert!(video["included"] == false && video["reason"].as_str().unwrap().starts_with("Never sent"), "{video}");
    assert!(terminal.capped_json(&["prompt", "@git:labs"])["text"].as_str().unwrap().contains("# Changed"));
}

#[test]
fn a_download_that_is_too_large() {
    assert_refused("1 MiB", |terminal| {
        terminal.json(&["limits", "--received-mib", "1"]);
        terminal.origin().commit(&[("data.png", noise(1, 400_000))]);
    });
}

#[test]
fn a_list_of_branches_that_never_ends() {
    let packet = |line: &str| format!("{:04x}{line}", line.len() + 4);
    let branch = packet(&format!("{} refs/heads/{}\n", "1".repeat(40), "a".repeat(200)));
    let opening = packet("# service=git-upload-pack\n") + "0000";
    let host = endless(200, "application/x-git-upload-pack-advertisement", &opening, &branch);
    let terminal = Terminal::new();
    terminal.json(&["host", "trust", &host]);
    terminal.assert_refuses(&["repo", "add", &format!("http://{host}/labs.git")], "too-large", "256 MiB");
    assert_eq!(terminal.json(&["repo", "list"]), serde_json::json!([]));
}
