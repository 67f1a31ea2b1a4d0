use std::fs;
use std::process::Command;

use serde_json::json;

use crate::Terminal;

#[test]
fn a_scan_reads_documents_alone_and_takes_the_year_from_the_commit() {
    let terminal = Terminal::new();
    let (course, lab) = (terminal.folder.path().join("course"), "# Lab 3\n\nLab 3 is due February 20 at 23:59.\n");
    for path in ["lab3/README.md", ".github/lab.md", "node_modules/x/lab.md", "lab.py", "torn.pdf"] {
        fs::create_dir_all(course.join(path).parent().unwrap()).unwrap();
        fs::write(course.join(path), lab).unwrap();
    }
    fs::write(course.join("huge.md"), lab.repeat(30_000)).unwrap();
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
    assert_eq!(
        scan["problems"][0]["error"]["message"],
        "Dates may be missing: huge.md is too large to read; torn.pdf is a broken document."
    );
    let plain =
        "2025-02-20 23:59  due  Lab 3  lab3/README.md:3 (date inferred)\n1 deadline and 0 exam dates in 1 document.\n";
    assert_eq!(terminal.run(&["course", "scan", "course/"]).out, plain);
    assert_eq!(terminal.json(&["repo", "list"]), json!([]));
    assert_eq!(terminal.error(&["course", "scan", "missing"]), "repo-not-found");
}

/// DS300 with two labs, a plan that disagrees about the second, and a student's fork with work on the first.
fn with_course() -> Terminal {
    let terminal = Terminal::new();
    terminal.origin().commit(&[
        ("lab1/README.md", "# Lab 1: Clocks\n\nDeadline: 2027-01-22 23:59\n"),
        ("lab2/README.md", "# Lab 2: Raft\n\nDeadline: 2027-02-05 23:59\n"),
        ("plan.md", "# Plan\n\n- Lab 2 is due 2027-02-12\n"),
    ]);
    let work = terminal.git.repo("student/work");
    work.git(&["pull", "--quiet", terminal.origin().path().to_str().unwrap()]);
    work.commit(&[("lab1/clock.go", "package clock\n")]);
    let own = ["--author=Student <student@example.org>", "--date=2027-01-18T10:00:00Z", "--message=Make it tick"];
    work.git(&[&["commit", "--quiet", "--amend"], &own[..]].concat());
    for (alias, url, role) in
        [("labs", terminal.url(), "assignments"), ("work", terminal.git.url("student/work"), "student-work")]
    {
        terminal.json(&["repo", "add", &url]);
        terminal.json(&["course", "add", "DS300", "--repo", alias, "--role", role, "--time-zone", "Europe/Oslo"]);
    }
    terminal
}

#[test]
fn sync_reports_each_event_once_even_if_another_command_found_it() {
    let terminal = with_course();
    let sync = |time: &str| {
        let events = terminal.json(&["course", "sync", "--as-of", time])["events"].as_array().unwrap().clone();
        json!(events.iter().map(|event| [&event["kind"], &event["course"], &event["title"]]).collect::<Vec<_>>())
    };
    assert_eq!(sync("2027-01-18T12:00:00Z"), json!([]));
    terminal.origin().commit(&[("lab3.md", "# Lab 3\n\nDeadline: 2027-03-05\n")]);
    terminal.json(&["repo", "pull", "labs"]);
    assert_eq!(
        sync("2027-02-04T09:00:00+01:00"),
        json!([["new-assignment", "DS300", "Lab 3"], ["deadline-near", "DS300", "Lab 2: Raft"]])
    );
    assert_eq!(sync("2027-02-05T09:00:00Z"), json!([]));

    let shown = terminal.json(&["course", "show", "ds300", "--as-of", "2027-02-05T09:00:00Z"]);
    let states: Vec<_> = shown["progress"].as_array().unwrap().iter().map(|it| [&it["title"], &it["state"]]).collect();
    assert_eq!(
        json!(states),
        json!([["Lab 1: Clocks", "done"], ["Lab 2: Raft", "not-started"], ["Lab 3", "not-started"]])
    );
    let fields = ["path", "line", "title", "date", "time"].map(|field| &shown["deadlines"][0][field]);
    assert_eq!(json!(fields), json!(["lab1/README.md", 3, "Lab 1: Clocks", "2027-01-22", "23:59"]));
}

#[test]
fn a_sync_says_why_summaries_stay_extracts() {
    let terminal = with_course();
    terminal.json(&["course", "model-summaries", "on"]);
    let done = terminal.run(&["course", "sync"]);
    assert_eq!((done.status, done.err.as_str()), (0, "warning: Some summaries are extracts. No model is set up.\n"));
}

#[test]
fn a_course_reads_well_and_so_do_its_failures() {
    let terminal = with_course();
    let at = ["--as-of", "2027-01-21T09:00:00Z"];
    terminal.json(&["course", "sync", at[0], at[1]]);
    terminal.json(&["course", "tick", "DS300", "lab-2"]);
    terminal.json(&["course", "deadline", "correct", "DS300", "lab-1", "2027-01-25", "12:00"]);
    fs::remove_dir_all(terminal.origin().path()).unwrap();
    insta::assert_snapshot!(terminal.transcript(&[
        &["course", "show", "DS300", at[0], at[1]],
        &["course", "list", at[0], at[1]],
        &["course", "documents", "DS300"],
        &["course", "sync", at[0], at[1]],
        &["course", "show", "DS301"],
        &["course", "add", "DS301", "--repo", "labs", "--role", "assignments", "--time-zone", "Oslo"],
        &["course", "deadline", "dismiss", "DS300", "lab-9"],
        &["course", "remove", "DS300"],
        &["course", "list"],
    ]));
}

#[test]
fn the_next_deadline_is_unfinished_and_a_new_title_needs_no_date() {
    let terminal = with_course();
    terminal.origin().commit(&[("lab2/README.md", "# Lab 2: Raft\n\nDeadline: 2027-02-05 23:59 IST\n")]);
    terminal.json(&["course", "sync"]);
    terminal.json(&["course", "tick", "DS300", "lab-1"]);
    let shown = terminal.json(&["course", "deadline", "correct", "DS300", "lab-2", "--title", "Vote\x1b"]);
    assert_eq!([&shown["deadlines"][1]["corrected"], &shown["deadlines"][1]["retitled"]], [false, true]);
    let listed = terminal.run(&["course", "list", "--as-of", "2027-01-19T09:00:00Z"]).out;
    assert!(listed.ends_with("next: Vote 2027-02-05 23:59 IST (time zone unsure)\n"), "{listed}");
}

#[test]
fn a_gap_is_listed_dated_dismissed_and_reopened() {
    let terminal = with_course();
    terminal.origin().commit(&[("quiz.md", [0, 159, 1, 2, 0, 0, 7])]);
    terminal.json(&["course", "sync"]);
    let gap = terminal.json(&["course", "show", "DS300"])["gaps"][0].clone();
    let said = "quiz.md is a binary file, so its dates may be missing.";
    assert_eq!([&gap["kind"], &gap["text"], &gap["path"]], ["unread", said, "quiz.md"]);
    let id = gap["id"].as_str().unwrap();
    assert!(terminal.run(&["course", "show", "DS300"]).out.contains(&format!("{id}  {said}\n")));

    assert_eq!(terminal.error(&["course", "gap", "date", "DS300", id, "2027-03-01"]), "invalid-input");
    let shown =
        terminal.json(&["course", "gap", "date", "DS300", id, "2027-03-01", "5 pm", "--title", "Quiz", "--exam"]);
    assert_eq!([&shown["gaps"], &shown["exams"][0]["time"]], [&json!([]), &json!("17:00")]);
    let shown = terminal.json(&["course", "deadline", "tick", "DS300", shown["exams"][0]["id"].as_str().unwrap()]);
    assert_eq!(shown["exams"][0]["done"], true);
    let shown = terminal.json(&["course", "gap", "reopen", "DS300", id]);
    assert_eq!([&shown["gaps"], &shown["exams"]], [&json!([gap]), &json!([])]);
    assert_eq!(terminal.json(&["course", "gap", "dismiss", "DS300", id])["gaps"], json!([]));
    assert_eq!(terminal.json(&["course", "sync"])["problems"], json!([]));

    let shown = terminal.json(&["course", "set", "DS300", "--first-week", "2027-01-11", "--color", "teal"]);
    assert_eq!([&shown["first_week"], &shown["color"]], ["2027-01-11", "teal"]);
    assert_eq!(terminal.error(&["course", "set", "DS300", "--first-week", "soon"]), "invalid-input");
}

#[test]
fn a_syllabus_is_offered_and_then_added_and_replaced() {
    let terminal = Terminal::new();
    let write = |due: &str| {
        let text = format!("# CS 101: Data Structures\n\n## Grading\n\nHomework 1 is due {due}.\n");
        fs::write(terminal.folder.path().join("my syllabus.md"), text).unwrap();
    };
    write("2027-02-05");
    let offered = terminal.run(&["course", "syllabus", "my syllabus.md"]).out;
    assert!(offered.ends_with("course syllabus 'my syllabus.md' --code CS101 --name 'Data Structures'\n"), "{offered}");
    assert_eq!(terminal.json(&["course", "list"]), json!([]));
    terminal.json(&["course", "syllabus", "my syllabus.md", "--code", "CS101"]);

    write("2027-02-12");
    assert!(terminal.run(&["course", "syllabus", "my syllabus.md"]).out.ends_with("--replace cs101-syllabus\n"));
    let shown =
        terminal.json(&["course", "syllabus", "my syllabus.md", "--code", "CS101", "--replace", "cs101-syllabus"]);
    assert_eq!(
        (shown["deadlines"].as_array().unwrap().len(), &shown["deadlines"][0]["date"]),
        (1, &json!("2027-02-12"))
    );
}

#[test]
fn another_chats_answer_is_checked_and_its_date_confirmed() {
    let terminal = with_course();
    terminal.origin().commit(&[
        ("lab3/README.md", "# Lab 3: Paxos\n\n## Submission\n\nBring it to the last class before Easter.\n"),
        ("lab4/README.md", "# Lab 4: Gossip\n\nDeadline: 2027-04-09\n"),
    ]);
    terminal.json(&["course", "sync"]);
    let printed = terminal.run(&["course", "gap", "read", "DS300"]);
    assert!(printed.out.contains("before Easter") && printed.err.starts_with("note: Nothing was sent."));
    assert_eq!(terminal.error(&["course", "gap", "read", "DS300", "--send"]), "no-model");

    let gap = &terminal.json(&["course", "show", "DS300"])["gaps"][0]["id"];
    let date = |quote| json!({ "gap": gap, "date": "2027-03-24", "file": "labs/lab3/README.md", "quote": quote });
    let answer = json!({ "dates": [date("due on 24 March"), date("the last class before Easter")] });
    let checked = terminal.piped(&["course", "gap", "read", "DS300", "--answer", "-"], &answer.to_string()).out;
    assert!(
        checked.starts_with("1 date proposed, and 1 rejected.") && checked.contains("README.md:5: “the last"),
        "{checked}"
    );

    let proposal = &terminal.json(&["course", "show", "DS300"])["proposals"][0]["id"];
    let shown = terminal.run(&["course", "gap", "confirm", "DS300", proposal.as_str().unwrap()]).out;
    assert!(shown.contains("(read by a pasted answer, date derived)") && !shown.contains("may be missing"), "{shown}");
}

#[test]
fn a_date_in_a_notebook_is_said_to_be_in_its_cell() {
    let terminal = with_course();
    let cells = ["# Lab 3", "Deadline: 2027-02-19"].map(|text| json!({ "cell_type": "markdown", "source": text }));
    let notebook = json!({ "nbformat": 4, "metadata": {}, "cells": cells }).to_string();
    terminal.origin().commit(&[("lab3.ipynb", &notebook)]);
    terminal.json(&["course", "sync"]);
    assert!(terminal.run(&["course", "show", "DS300"]).out.contains("labs/lab3.ipynb, cell 2\n"));

    fs::create_dir(terminal.folder.path().join("course")).unwrap();
    fs::write(terminal.folder.path().join("course/lab3.ipynb"), notebook).unwrap();
    assert!(terminal.run(&["course", "scan", "course"]).out.contains("lab3.ipynb, cell 2\n"));
}
