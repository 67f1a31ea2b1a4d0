use std::fs;

use lectern_app::{Citation, Event, FileDiff, RepoEdit, SentFile, Turn, Watch};
use lectern_prompt::citation::{Row, RowKind};
use lectern_test_servers::Reply;
use lectern_types::{Code, Mode, NodeId, RepoId};

use crate::Desk;

const PAXOS: &str = "package paxos\n\nfunc accept() bool {\n\treturn ballot >= promised\n}\n";

/// `labs`, which sends only what is mentioned.
fn labs(files: &[(&str, &str)]) -> (Desk, RepoId, NodeId) {
    let desk = Desk::new();
    desk.origin().commit(files);
    let (repo, chat) = desk.start(&desk.git.url("course/labs"));
    desk.edit(repo, RepoEdit::Mode(Mode::MentionsOnly));
    (desk, repo, chat)
}

impl Desk {
    fn answered(&self, chat: NodeId, message: &str, answer: &str) -> Turn {
        self.model.push(Reply::text(answer));
        self.ask(chat, message)
    }

    fn cited(&self, turn: &Turn) -> Vec<Citation> {
        self.app.chats.citations(turn.id, turn.answer.clone(), false).unwrap().citations
    }

    fn push_and_pull(&self, repo: RepoId, files: &[(&str, &str)]) {
        self.origin().commit(files);
        assert!(self.app.repos.pull(repo, Watch::default()).is_ok());
    }

    fn summaries(&self, chat: NodeId) -> Vec<String> {
        self.app.chats.thread_changes(chat).unwrap().into_iter().map(|changes| changes.summary).collect()
    }

    fn diff(&self, turn: &Turn, name: &str) -> FileDiff {
        let changed = self.app.chats.turn_changes(turn.id).unwrap().into_iter().find(|changed| changed.name == name);
        self.app.chats.file_diff(changed.unwrap().file).unwrap()
    }
}

fn labels(citations: &[Citation]) -> Vec<&str> {
    citations.iter().map(|citation| citation.label.as_str()).collect()
}

fn texts(rows: &[Row], kind: RowKind) -> Vec<&str> {
    rows.iter().filter(|row| row.kind == kind).map(|row| row.text.as_str()).collect()
}

#[test]
fn citations_have_the_windows_offsets_and_say_what_was_not_sent() {
    let (desk, _, chat) = labs(&[("src/paxos.go", PAXOS), ("src/raft.go", "package raft\n")]);
    let answer =
        r#"😀 [paxos.go:9: "ballot >= promised"] [labs/src/raft.go: "package raft"] [paxos.go: "quorum"] [a.b]"#;
    let cited = desk.cited(&desk.answered(chat, "@git:labs:src/paxos.go", answer));

    assert_eq!(labels(&cited), ["paxos.go:4", "raft.go was not sent", "quote not found in paxos.go"]);
    assert_eq!((cited[0].from, cited[0].to, cited[0].quote.as_deref()), (3, 37, Some("ballot >= promised")));
    let problems: Vec<_> = cited.iter().map(|citation| citation.problem.as_deref()).collect();
    let expected = [
        None,
        Some("labs/src/raft.go was not sent in this turn or an earlier one."),
        Some("These words are not in labs/src/paxos.go as it was sent."),
    ];
    assert_eq!(problems, expected);
}

#[test]
fn a_streaming_answer_is_checked_as_far_as_it_is_settled() {
    let (desk, _, chat) = labs(&[("paxos.go", PAXOS)]);
    let so_far = r#"😀 [paxos.go: "func accept"] and [labs/pax"#;
    desk.model.push(Reply::held(so_far, "os.go]"));
    let turn = desk.app.chats.send(chat, "@git:labs".into()).unwrap();
    desk.wait(|event| matches!(event, Event::Answer { text, .. } if text == so_far).then_some(()));
    let found = desk.app.chats.citations(turn, so_far.to_owned(), true).unwrap();
    assert_eq!((labels(&found.citations), found.settled), (vec!["paxos.go:3"], 33));
    desk.model.release();
    desk.ended_turn();
}

#[test]
fn a_citation_opens_as_it_was_sent_after_a_pull_and_with_no_clone_or_cache() {
    let (mut desk, repo, chat) = labs(&[("paxos.go", PAXOS)]);
    let turn = desk.answered(chat, "@git:labs:paxos.go#L3-L4", r#"[paxos.go: "promised"]"#);
    desk.push_and_pull(repo, &[("paxos.go", "package other\n")]);
    desk.edit(repo, RepoEdit::Alias("renamed".to_owned()));
    fs::remove_dir_all(desk.home.path().join("repos")).unwrap();
    fs::remove_file(desk.home.path().join("cache.db")).unwrap();
    desk.restart();

    let cited = desk.cited(&turn);
    assert_eq!(labels(&cited), ["paxos.go:4"]);
    let file = cited[0].file.clone().unwrap();
    let rows = desk.app.chats.sent_file(file.clone()).unwrap();
    assert_eq!(texts(&rows, RowKind::Line), ["func accept() bool {", "\treturn ballot >= promised"]);
    assert_eq!(texts(&rows, RowKind::Gap), ["Not sent: lines 1-2", "Not sent: line 5"]);
    assert!(desk.summaries(chat).is_empty());
    assert_eq!(desk.app.chats.file_diff(file.clone()).unwrap_err().code, Code::NotPulled);
    let other = SentFile { path: "raft.go".to_owned(), ..file };
    assert_eq!(desk.app.chats.sent_file(other).unwrap_err().code, Code::NotFound);
}

#[test]
fn a_file_of_an_earlier_turn_is_cited_but_not_one_of_a_later_turn() {
    let (desk, repo, chat) = labs(&[("paxos.go", PAXOS), ("raft.go", "package raft\n")]);
    let first = desk.answered(chat, "@git:labs:paxos.go", r#"[raft.go: "package raft"]"#);
    desk.answered(chat, "Thanks.", "You are welcome.");
    let last = desk.answered(chat, "@git:labs:raft.go", r#"[paxos.go: "func accept"]"#);

    assert_eq!(labels(&desk.cited(&first)), ["raft.go was not sent"]);
    assert_eq!(desk.cited(&last)[0].file.as_ref().unwrap().turn, first.id);
    desk.push_and_pull(repo, &[("paxos.go", "package other\n")]);
    let expected =
        ["A file that this answer used has since changed.", "A file that this answer cites has since changed."];
    assert_eq!(desk.summaries(chat), expected);
}

#[test]
fn a_notebook_is_cited_by_cell_even_from_the_middle_of_one() {
    let cell = |source| serde_json::json!({ "cell_type": "markdown", "metadata": {}, "source": source });
    let cells = [cell("Intro"), cell("Alpha\nBeta\nGamma")];
    let notebook = serde_json::json!({ "nbformat": 4, "metadata": {}, "cells": cells }).to_string();
    let (desk, _, chat) = labs(&[("lab.ipynb", &notebook)]);
    let whole = desk.cited(&desk.answered(chat, "@git:labs:lab.ipynb", r#"[lab.ipynb: "Gamma"]"#));
    let lines = whole[0].places[0].lines;
    let turn = desk.answered(chat, &format!("@git:labs:lab.ipynb#L{lines}"), r#"[lab.ipynb: "Gamma"]"#);
    let partial = desk.cited(&turn);

    assert_eq!([labels(&whole), labels(&partial)], [["lab.ipynb, cell 2"]; 2]);
    assert_eq!((partial[0].places[0].lines, partial[0].file.as_ref().unwrap().turn), (lines, turn.id));
}

#[test]
fn a_pull_shows_what_became_of_an_answers_files_the_cited_first() {
    let files =
        [("a.go", "a\n"), ("b.go", "b\n"), ("c.go", "c\n"), ("d.go", "d\n"), ("e.go", "e\n"), ("paxos.go", PAXOS)];
    let (desk, repo, chat) = labs(&files);
    let turn = desk.answered(chat, "@git:labs", r#"[paxos.go: "promised"] [paxos.go: "func"] [e.go: "e"]"#);
    desk.push_and_pull(repo, &[("unsent.go", "new\n")]);
    assert!(desk.summaries(chat).is_empty());

    fs::remove_file(desk.origin().path().join("a.go")).unwrap();
    let stricter = PAXOS.replace(">=", ">");
    desk.push_and_pull(repo, &[("paxos.go", &stricter), ("b.go", "b\r\n"), ("c.go", "\0\u{1}\0\0\u{2}")]);
    let changes = desk.app.chats.thread_changes(chat).unwrap().remove(0);
    assert_eq!(changes.summary, "4 files that this answer used have since changed. It cites 1 of them.");
    let named: Vec<_> = changes.files.iter().map(|file| (file.name.as_str(), file.cited, file.removed)).collect();
    assert_eq!(
        (named, changes.count),
        (vec![("paxos.go", true, false), ("a.go", false, true), ("b.go", false, false)], 4)
    );

    let paxos = desk.diff(&turn, "paxos.go").rows;
    assert_eq!(texts(&paxos, RowKind::Removed), ["\treturn ballot >= promised"]);
    assert_eq!(texts(&paxos, RowKind::Added), ["\treturn ballot > promised"]);
    assert_eq!(texts(&desk.diff(&turn, "a.go").rows, RowKind::Removed), ["a"]);
    let notes = ["a.go", "b.go", "c.go"].map(|name| desk.diff(&turn, name).note.unwrap());
    let expected = [
        "This file has been removed or moved.",
        "The file has changed, but its text is the same as was sent.",
        "This file is now a binary file.",
    ];
    assert_eq!(notes, expected);

    desk.push_and_pull(repo, &files);
    assert!(desk.summaries(chat).is_empty());
}

#[test]
fn a_change_outside_the_sent_lines_is_said_to_be_so() {
    let (desk, repo, chat) = labs(&[("paxos.go", PAXOS)]);
    let turn = desk.answered(chat, "@git:labs:paxos.go#L3-L5", "It compares them.");
    desk.push_and_pull(repo, &[("paxos.go", &format!("// Copyright\n{PAXOS}"))]);
    let outside = desk.diff(&turn, "paxos.go");
    assert!(outside.rows.is_empty() && outside.note.unwrap().contains("lies outside the lines that were sent"));

    desk.push_and_pull(repo, &[("paxos.go", &format!("// Copyright\n{}", PAXOS.replace(">=", ">")))]);
    assert_eq!(texts(&desk.diff(&turn, "paxos.go").rows, RowKind::Added), ["\treturn ballot > promised"]);
}

#[test]
fn an_edit_in_a_local_folder_needs_no_pull_and_its_secrets_stay_masked() {
    let (desk, parent) = (Desk::new(), tempfile::tempdir().unwrap());
    let folder = parent.path().join("mine");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a.py"), "x = 1\n").unwrap();
    let (_, chat) = desk.start(folder.to_str().unwrap());
    let turn = desk.answered(chat, "@git:mine:a.py", r#"[mine/a.py: "x = 1"]"#);
    assert!(desk.summaries(chat).is_empty());

    let token = ["ghp_", "R7mQx2Lp9VbN4tKc8WzY1sHd6FjA3uEo5GiB"].concat();
    fs::write(folder.join("a.py"), format!("x = \"{token}\"\n")).unwrap();
    assert_eq!(desk.summaries(chat), ["A file that this answer cites has since changed."]);
    let rows = desk.diff(&turn, "a.py").rows;
    assert!(matches!(texts(&rows, RowKind::Added)[..], [line] if !line.contains(&token)), "{rows:?}");
}

#[test]
fn a_turn_with_no_answer_used_nothing() {
    let (desk, repo, chat) = labs(&[("paxos.go", PAXOS)]);
    desk.model.push(Reply::status(400, "No."));
    desk.ask(chat, "@git:labs");
    desk.push_and_pull(repo, &[("paxos.go", "package other\n")]);
    assert!(desk.summaries(chat).is_empty());
}
