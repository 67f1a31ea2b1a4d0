use std::fs;
use std::process::Command;

use serde_json::json;

use crate::Terminal;

#[test]
fn a_scan_reads_documents_alone_and_takes_the_year_from_the_commit() {
    let terminal = Terminal::new();
    let (course, lab) = (terminal.folder.path().join("course"), "# Lab 3\n\nLab 3 is due February 20 at 23:59.\n");
    for path in ["lab3/README.md", ".github/lab.md", "node_modules/x/lab.md", "lab.txt", "torn.pdf"] {
        fs::create_dir_all(course.join(path).parent().unwrap()).unwrap();
        fs::write(course.join(path), lab).unwrap();
    }
    fs::write(course.join("huge.md"), lab.repeat(10_000)).unwrap();
    for args in ["init -q", "-c user.name=Staff -c user.email=staff@example.org commit -q --allow-empty -m Start"] {
        let mut git = Command::new("git");
        git.args(args.split(' ')).current_dir(&course).env("GIT_COMMITTER_DATE", "2025-02-01T12:00:00Z");
        assert!(git.env("HOME", terminal.folder.path()).status().unwrap().success());
    }

    let scan = terminal.json(&["course", "scan", "course"]);
    let paths: Vec<_> = scan["docs"].as_array().unwrap().iter().map(|doc| [&doc["path"], &doc["type"]]).collect();
    assert_eq!(json!(paths), json!([["lab3/README.md", "assignment"]]));
    let fields = ["path", "line", "title", "date", "time"].map(|field| &scan["deadlines"][0][field]);
    assert_eq!(json!(fields), json!(["lab3/README.md", 3, "Lab 3", "2025-02-20", "23:59"]));
    let plain =
        "2025-02-20 23:59  due  Lab 3  lab3/README.md:3 (date inferred)\n1 deadline and 0 exam dates in 1 document.\n";
    assert_eq!(terminal.run(&["course", "scan", "course/"]).out, plain);
    assert_eq!(terminal.json(&["repo", "list"]), json!([]));
    assert_eq!(terminal.error(&["course", "scan", "missing"]), "repo-not-found");
}
