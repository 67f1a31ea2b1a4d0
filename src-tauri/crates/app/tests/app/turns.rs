use std::fs;

use lectern_app::Event;
use lectern_test_servers::Reply;
use lectern_types::{Code, ModelSettings, NodeId, TurnStatus};

use crate::Desk;

/// Sends a message, and returns once the first half of its answer has been shown.
fn begin(desk: &Desk, chat: NodeId) {
    desk.model.push(Reply::held("First half", " and the rest"));
    desk.app.send(chat, "Go on".into()).unwrap();
    desk.wait(|event| matches!(event, Event::Answer { text, .. } if text == "First half").then_some(()));
}

#[test]
fn an_answer_streams_and_becomes_history() {
    let (desk, _, chat) = Desk::with_labs();
    begin(&desk, chat);
    assert!(desk.workspace().chats[0].streaming);
    assert_eq!(desk.app.send(chat, "Too soon".into()).unwrap_err().code, Code::Busy);
    desk.model.release();
    let turn = desk.ended_turn();
    assert_eq!((turn.answer.as_str(), turn.status), ("First half and the rest", TurnStatus::Done));
    assert!(turn.reported.is_some());

    desk.ask(chat, "Why?");
    let received = desk.received();
    let received: Vec<_> = received.iter().map(|(role, text)| (role.as_str(), text.as_str())).collect();
    assert_eq!(received[0].0, "system");
    assert_eq!(received[1..], [("user", "Go on"), ("assistant", "First half and the rest"), ("user", "Why?")]);
}

#[test]
fn stop_hangs_up_and_keeps_the_partial_answer() {
    let (mut desk, _, chat) = Desk::with_labs();
    begin(&desk, chat);
    desk.app.stop(chat).unwrap();
    desk.model.wait_for_hang_up();
    desk.ended_turn();
    desk.restart();
    let turn = desk.app.thread(chat).unwrap().remove(0);
    assert_eq!((turn.answer.as_str(), turn.status), ("First half", TurnStatus::Stopped));
}

#[test]
fn a_turn_that_was_streaming_when_the_app_died_is_interrupted_with_its_text() {
    let (desk, _, chat) = Desk::with_labs();
    begin(&desk, chat);
    let turn = desk.another_process().thread(chat).unwrap().remove(0);
    assert_eq!(turn.status, TurnStatus::Interrupted);
    assert!(turn.answer.starts_with("First"), "{turn:?}");
}

#[test]
fn a_failed_turn_keeps_its_text_and_a_retry_takes_its_place() {
    let (desk, _, chat) = Desk::with_labs();
    desk.model.push(Reply::cut("Half an"));
    let failed = desk.ask(chat, "Explain @git:labs:README.md");
    assert_eq!((failed.answer.as_str(), failed.error.unwrap().code), ("Half an", Code::StreamCut));
    let first_request = desk.received();
    desk.app.retry(chat).unwrap();
    assert_eq!(desk.ended_turn().status, TurnStatus::Done);
    assert_eq!((desk.app.thread(chat).unwrap().len(), desk.received()), (1, first_request));
}

#[test]
fn an_old_turn_opens_whole_after_the_clones_and_the_cache_are_gone() {
    let (mut desk, _, chat) = Desk::with_labs();
    let turn = desk.ask(chat, "@git:labs");
    fs::remove_dir_all(desk.home.path().join("repos")).unwrap();
    fs::remove_file(desk.home.path().join("cache.db")).unwrap();
    desk.restart();
    let opened = desk.app.inspect_turn(turn.id).unwrap();
    assert_eq!((&opened.messages[1].text, opened.manifest.files.len()), (&desk.received()[1].1, 4));
}

#[test]
fn the_first_message_names_the_chat() {
    let (desk, _, chat) = Desk::with_labs();
    desk.ask(chat, "Why does @git:labs:src/paxos.go hang\nwhen the leader is elected twice?");
    desk.ask(chat, "And then?");
    assert_eq!(desk.workspace().chats[0].title, "Why does paxos.go hang when the leader is…");
}

#[test]
fn the_budget_follows_the_model_and_a_slip_in_its_window_is_refused() {
    let (desk, _, _) = Desk::with_labs();
    let set = |window| {
        desk.app.set_model(Some(ModelSettings { base_url: desk.model.base_url(), model: "tiny".to_owned(), window }))
    };
    assert_eq!(set(128).unwrap_err().code, Code::InvalidInput);
    set(5200).unwrap();
    assert_eq!(desk.workspace().chats[0].budget.tokens, 3000);
}
