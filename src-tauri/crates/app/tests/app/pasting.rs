use lectern_app::{Point, RepoEdit, Watch};
use lectern_test_servers::Reply;
use lectern_types::{Code, NodeId, TurnStatus};

use crate::Desk;

const RAFT: &str = "Explain @git:labs:src/raft.go";

/// Each turn of the thread on show: its message, its answer, and whether it waits.
fn thread(desk: &Desk, chat: NodeId) -> Vec<(String, String, bool)> {
    let turns = desk.app.chats.thread(chat).unwrap().into_iter();
    turns.map(|turn| (turn.message, turn.answer, turn.status == TurnStatus::AwaitingAnswer)).collect()
}

fn waiting(message: &str) -> (String, String, bool) {
    (message.to_owned(), String::new(), true)
}

fn answered(message: &str, answer: &str) -> (String, String, bool) {
    (message.to_owned(), answer.to_owned(), false)
}

#[test]
fn an_answer_joins_the_prompt_that_was_copied_after_a_pull_a_restart_and_a_new_draft() {
    let (mut desk, repo, chat) = Desk::with_labs();
    desk.app.chats.save_drafts(chat, vec![RAFT.into()]).unwrap();
    let copied = desk.app.chats.copy_prompt(chat, RAFT.into()).unwrap().text;
    let turn = desk.ended_turn().id;
    assert_eq!((desk.app.chats.drafts(chat).unwrap(), desk.workspace().chats[0].awaited_answers), (vec![], 1));
    desk.app.chats.save_drafts(chat, vec!["A second question".into()]).unwrap();
    desk.origin().commit(&[("src/raft.go", "package changed\n")]);
    desk.app.repos.pull(repo, Watch::default()).unwrap();
    desk.restart();
    assert_eq!(thread(&desk, chat), [waiting(RAFT)]);

    let answer = "It names it [labs/src/raft.go: \"package raft\"].";
    desk.app.chats.paste_answer(chat, turn, answer.to_owned()).unwrap();
    assert_eq!(thread(&desk, chat), [answered(RAFT, answer)]);
    assert_eq!(desk.app.chats.drafts(chat).unwrap(), ["A second question".into()]);
    assert_eq!(crate::last_request(&desk.app, turn).unwrap().messages[0].text, copied);
    assert_eq!(desk.app.chats.citations(turn, answer.to_owned(), false).unwrap().citations[0].label, "raft.go:1");
    assert!(desk.copied(chat, "Why?").unwrap().text.contains(&format!("Earlier answer:\n{answer}")));
    assert_eq!((desk.model.requests().len(), desk.workspace().chats[0].awaited_answers), (0, 0));
}

#[test]
fn two_questions_wait_at_once_and_neither_a_prompt_nor_a_second_answer_is_taken() {
    let (desk, _, chat) = Desk::with_labs();
    let [(first_prompt, first), (second_prompt, second)] = [RAFT, "And ballots?"]
        .map(|it| (desk.app.chats.copy_prompt(chat, it.into()).unwrap().text, desk.ended_turn().id));
    assert!(!second_prompt.contains(RAFT));
    for wrong in [" \n".to_owned(), first_prompt.replace('\n', "\r\n"), second_prompt] {
        assert_eq!(desk.app.chats.paste_answer(chat, first, wrong).unwrap_err().code, Code::InvalidInput);
    }
    desk.app.chats.paste_answer(chat, second, "They rise.".to_owned()).unwrap();
    desk.app.chats.paste_answer(chat, first, "It elects.".to_owned()).unwrap();
    assert_eq!(desk.app.chats.paste_answer(chat, first, "Again".to_owned()).unwrap_err().code, Code::InvalidInput);
    assert_eq!(desk.app.chats.discard_turn(chat, first).unwrap_err().code, Code::InvalidInput);
    assert_eq!(thread(&desk, chat), [answered(RAFT, "It elects."), answered("And ballots?", "They rise.")]);
}

#[test]
fn copying_again_adds_no_turn_and_obeys_the_filter_as_it_is_now() {
    let (desk, repo, chat) = Desk::with_labs();
    let turn = desk.copy(chat, "Explain @git:labs:src/");
    assert_eq!(desk.copy(chat, "Explain @git:labs:src/"), turn);
    assert!(desk.app.chats.copy_turn(chat, turn).unwrap().text.contains("package raft"));
    assert_eq!(desk.app.chats.thread(chat).unwrap()[0].requests, 1);

    desk.edit(repo, RepoEdit::Rules("!src/raft.go\n".to_owned()));
    let copied = desk.app.chats.copy_turn(chat, turn).unwrap().text;
    assert!(copied.contains("package paxos") && !copied.contains("package raft"), "{copied}");
    assert_eq!(crate::last_request(&desk.app, turn).unwrap().messages[0].text, copied);
    assert_eq!(desk.app.chats.outline(chat).unwrap()[0].versions, [turn]);
}

#[test]
fn a_model_is_asked_beside_a_turn_that_waits_and_is_told_nothing_of_it() {
    let (desk, _, chat) = Desk::with_labs();
    let copied = desk.copy(chat, RAFT);
    assert_eq!(desk.blocks_sent(chat, RAFT), ["labs/src/raft.go"]);
    let outline = desk.app.chats.outline(chat).unwrap();
    assert_eq!((outline.len(), outline[0].versions.len(), outline[0].versions[0]), (1, 2, copied));

    desk.copy(chat, "Who is Lamport?");
    desk.ask(chat, "Something else");
    assert!(desk.received().iter().all(|(_, text)| !text.contains("Lamport")));
}

#[test]
fn a_discarded_turn_leaves_the_turns_around_it_and_no_trace() {
    let (desk, _, chat) = Desk::with_labs();
    desk.app.chats.discard_turn(chat, desk.copy(chat, "A slip")).unwrap();
    assert_eq!((thread(&desk, chat), desk.workspace().chats[0].title.as_str()), (vec![], "New chat"));

    let (first, second) = (desk.copy(chat, "Another slip"), desk.copy(chat, "Meant"));
    let copy = desk.app.canvas.copy_nodes(vec![chat], Point::default()).unwrap()[0];
    desk.app.chats.discard_turn(chat, first).unwrap();
    assert_eq!([thread(&desk, chat), thread(&desk, copy)], [[waiting("Meant")], [waiting("Meant")]]);
    assert_eq!(desk.app.chats.outline(chat).unwrap()[0].versions, [second]);
    assert!(desk.app.chats.search_chats("slip".to_owned()).unwrap().hits.is_empty());
    desk.app.chats.discard_turn(copy, second).unwrap();
    assert_eq!((thread(&desk, chat), thread(&desk, copy)), (vec![], vec![]));
}

#[test]
fn a_failed_turn_gets_a_version_that_waits_and_is_back_once_that_is_discarded() {
    let (desk, _, chat) = Desk::with_labs();
    desk.model.push(Reply::cut("Like so"));
    let failed = desk.ask(chat, RAFT).id;
    assert!(desk.app.chats.copy_turn(chat, failed).unwrap().text.contains("package raft"));
    assert_eq!(thread(&desk, chat), [waiting(RAFT)]);
    desk.app.chats.discard_turn(chat, desk.ended_turn().id).unwrap();
    assert_eq!(desk.workspace().chats[0].head, Some(failed));
}

#[test]
fn both_exports_keep_a_turn_that_waits() {
    let (desk, _, chat) = Desk::with_labs();
    desk.copy(chat, "Who is Lamport?");
    assert!(desk.app.chats.export_chat(chat).unwrap().ends_with("*No answer has been pasted yet.*\n"));

    let path = desk.home.path().join("out.canvas");
    desk.app.canvas.export_canvas(desk.workspace().canvas, path.clone()).unwrap();
    desk.app.canvas.open_canvas(desk.app.canvas.import_canvas(path).unwrap().canvas.id).unwrap();
    let imported = desk.workspace().chats.remove(0);
    desk.app.chats.paste_answer(imported.node.id, imported.head.unwrap(), "An author.".to_owned()).unwrap();
    assert_eq!(thread(&desk, imported.node.id), [answered("Who is Lamport?", "An author.")]);
}
