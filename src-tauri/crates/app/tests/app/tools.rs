//! Sections and the tool loop, with a feature that the tests bring themselves.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use lectern_app::{App, ChatEdit, Environment, ModelChoice};
use lectern_chat::{Asking, Briefing, Call, Document, Offer, Outcome, Section};
use lectern_test_servers::Reply;
use lectern_types::{
    BlobId, Cancel, Card, Code, Error, FileStatus, LineRange, NodeId, NoticeKind, Place, RepoId, Role, TurnStatus,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Desk, listen};

#[derive(Deserialize)]
struct Lines {
    first: usize,
    last: usize,
}

fn handbook(repo: RepoId, first: usize, last: usize) -> Document {
    let text = (1..=3000).map(|line| format!("Rule number {line} holds.\n")).collect();
    let (alias, path, why) = ("labs".to_owned(), "handbook.md".to_owned(), "Looked up".to_owned());
    Document { repo, alias, path, blob: BlobId([7; 20]), text, lines: vec![LineRange { first, last }], why }
}

fn quiz() -> Outcome {
    let card = Some(Card { kind: "riddle".to_owned(), data: json!({ "question": "2 + 2?" }) });
    Outcome {
        label: "Quiz".to_owned(),
        card,
        ends_turn: true,
        recap: Some("[Asked 2 + 2]".to_owned()),
        ..Outcome::default()
    }
}

fn with_feature() -> (Desk, NodeId) {
    let (mut desk, repo, chat) = Desk::with_labs();
    let lookups = Arc::new(AtomicUsize::new(0));
    let briefer = move |asking: &Asking<'_>, briefing: &mut Briefing| {
        let state = format!("Lookups so far: {}.", lookups.load(Ordering::SeqCst));
        briefing.sections.push(Section::new("State", Place::Instructions, 100, 1, state));
        if !asking.tools {
            briefing.documents.push(handbook(repo, 1, 2));
            briefing.reader = Some(Box::new(|_, json| match json.trim() {
                "{}" => Ok(vec![quiz()]),
                _ => Err(Error::new(Code::InvalidInput, "Not a quiz.")),
            }));
        }
        let (lookups, schema) = (lookups.clone(), json!({ "type": "object" }));
        briefing.tools.push(Offer::new("look_up", "Shows rules.", schema.clone(), move |_: &Call, lines: Lines| {
            lookups.fetch_add(1, Ordering::SeqCst);
            let document = Some(handbook(repo, lines.first, lines.last));
            Ok(Outcome {
                label: "Looked up the rules".to_owned(),
                text: "Found:".to_owned(),
                document,
                ..Outcome::default()
            })
        }));
        briefing.tools.push(Offer::new("riddle", "Asks.", schema, |_: &Call, _: Value| Ok(quiz())));
    };
    let home = desk.home.path().to_owned();
    desk.app = App::open(Environment { home, briefer: Some(Arc::new(briefer)), ..Environment::default() }).unwrap();
    desk.events = listen(&desk.app);
    (desk, chat)
}

fn look_up(first: usize, last: usize) -> (&'static str, Value) {
    ("look_up", json!({ "first": first, "last": last }))
}

fn last_body(desk: &Desk) -> Value {
    desk.model.requests().pop().unwrap().body
}

#[test]
fn a_tool_runs_between_two_requests_that_are_both_kept() {
    let (mut desk, chat) = with_feature();
    let preview = desk.app.preview(chat, "What holds?".into()).unwrap();
    desk.model.push(Reply::calls("Let me see.", &[look_up(10, 12), look_up(50, 51)]));
    desk.model.push(Reply::text("This [handbook.md: \"Rule number 51 holds\"]."));
    let turn = desk.ask(chat, "What holds?");
    assert_eq!(turn.answer, "Let me see.\n\nThis [handbook.md: \"Rule number 51 holds\"].");
    let step = &turn.steps[0];
    assert_eq!((turn.steps.len(), step.at, step.label.as_str(), step.failed), (2, 11, "Looked up the rules", false));
    assert!(
        step.call.starts_with("look_up {") && step.result.starts_with("Found:\n\n--- Start of file: labs/handbook.md")
    );
    let body = last_body(&desk);
    assert_eq!(
        (&body["tools"][0]["function"]["name"], &body["messages"][3]["content"]),
        (&json!("look_up"), &json!(step.result))
    );

    desk.restart();
    let [first, second] = [0, 1].map(|number| desk.app.inspect_request(turn.id, number).unwrap());
    assert_eq!((first.manifest.usage, &first.manifest.sections), (preview.usage, &preview.sections));
    assert!(first.messages[0].text.contains("so far: 0.") && second.messages[0].text.contains("so far: 2."));
    let roles: Vec<_> = second.messages.iter().map(|message| message.role).collect();
    assert_eq!(roles, [Role::System, Role::User, Role::Assistant, Role::Tool, Role::Tool]);
    assert_eq!((second.messages[2].tool_calls.len(), second.tools.len()), (2, 2));
    let names: Vec<_> = second.manifest.sections.iter().map(|section| section.name.as_str()).collect();
    assert_eq!(names, ["State", "Tool definitions", "Tool calls and results"]);

    let citation = desk.app.citations(turn.id, turn.answer, false).unwrap().citations.remove(0);
    assert_eq!((citation.label.as_str(), citation.problem), ("handbook.md:51", None));
    assert!(json!(desk.app.sent_file(citation.file.unwrap()).unwrap()).to_string().contains("Rule number 51"));
}

#[test]
fn a_long_result_is_cut_and_files_make_room_for_it() {
    let (desk, chat) = with_feature();
    desk.origin().commit(&[("big.py", "value = compute()\n".repeat(5000))]);
    desk.app.pull(desk.workspace().repos[0].id).unwrap();
    desk.app.edit_chat(chat, ChatEdit::Cap(Some(3000))).unwrap();
    (0..3).for_each(|_| desk.model.push(Reply::calls("", &[look_up(1, 3000)])));
    let turn = desk.ask(chat, "@git:labs:big.py");
    assert_eq!((turn.status, turn.requests), (TurnStatus::Done, 4));
    for number in 0..4 {
        let manifest = desk.app.inspect_request(turn.id, number).unwrap().manifest;
        assert!((2700..=3000).contains(&manifest.usage.total), "{:?}", manifest.usage);
        assert!(manifest.files.iter().all(|file| file.status == FileStatus::Partial));
    }
    assert!(
        turn.notices.iter().any(|notice| notice.text == "Looked up the rules: the result was cut to fit the budget.")
    );
}

#[test]
fn bad_calls_go_back_to_the_model_as_errors() {
    let (desk, chat) = with_feature();
    let calls = [("look_up", json!({ "first": 1 })), ("look_up", json!("{\"first\": ")), ("guess", json!({}))];
    desk.model.push(Reply::calls("", &calls));
    let turn = desk.ask(chat, "What holds?");
    assert!(turn.status == TurnStatus::Done && turn.steps.iter().all(|step| step.failed));
    let body = last_body(&desk);
    let results = [3, 4, 5].map(|at| body["messages"][at]["content"].as_str().unwrap());
    assert_eq!(results[0], "Error: The arguments are wrong: missing field `last`.");
    assert!(results[1].starts_with("Error: The arguments are wrong: EOF"), "{}", results[1]);
    assert!(results[2].starts_with("Error: There is no tool called guess. Use ") && results[2].contains("look_up"));
}

#[test]
fn a_model_that_only_calls_tools_is_told_to_answer_and_then_given_up_on() {
    let (desk, chat) = with_feature();
    (0..9).for_each(|_| desk.model.push(Reply::calls("", &[look_up(1, 1)])));
    let turn = desk.ask(chat, "What holds?");
    assert_eq!((turn.status, turn.steps.len(), desk.model.requests().len()), (TurnStatus::Failed, 5, 6));
    assert_eq!(last_body(&desk)["tool_choice"], "none");
}

#[test]
fn a_card_ends_the_turn_hides_its_call_and_is_recounted() {
    let (desk, chat) = with_feature();
    desk.model.push(Reply::calls("", &[("riddle", json!({ "right": 4 }))]));
    let turn = desk.ask(chat, "Test me");
    assert_eq!((turn.status, turn.requests, &turn.steps[0].card), (TurnStatus::Done, 1, &quiz().card));
    assert_eq!(turn.steps[0].call, "");
    desk.ask(chat, "Four");
    assert_eq!(desk.received()[2], ("assistant".to_owned(), "[Asked 2 + 2]".to_owned()));
}

#[test]
fn a_model_that_refuses_tools_gets_the_lookup_first_and_writes_blocks() {
    let (desk, chat) = with_feature();
    desk.model.push(Reply::NoTools);
    desk.model.push(Reply::text("Try this.\n```lectern\n{}\n```\n```lectern\n{oops\n```\n"));
    let turn = desk.ask(chat, "Test me");
    assert_eq!((turn.answer.as_str(), turn.notices[0].kind), ("Try this.\n", NoticeKind::Retried));
    let steps: Vec<_> = turn.steps.iter().map(|step| (step.card.is_some(), step.failed)).collect();
    assert_eq!(steps, [(true, false), (false, true)]);
    assert!(desk.received()[1].1.contains("Rule number 2 holds.\n--- End of file: labs/handbook.md"));

    assert_eq!(desk.ask(chat, "Again").requests, 1);
    assert_eq!(last_body(&desk).get("tools"), None);
}

#[test]
fn copied_prompts_and_questions_outside_a_chat_are_briefed_too() {
    let (desk, chat) = with_feature();
    for copied in [desk.app.prompt_text(chat, "Test me".into()).unwrap(), desk.app.prompt("Test me", None).unwrap()] {
        assert!(copied.text.contains("Lookups so far: 0.") && copied.text.contains("Rule number 1 holds."));
        assert_eq!(copied.manifest.sections.len(), 1);
    }
    desk.app.paste_answer(chat, "Test me".into(), "```lectern\n{}\n```".to_owned()).unwrap();
    assert_eq!(desk.ended_turn().steps[0].card, quiz().card);

    desk.model.push(Reply::calls("", &[look_up(1, 1)]));
    let asked = desk.app.ask("What holds?", ModelChoice::default(), &Cancel::default(), &mut |_| {}).unwrap();
    assert_eq!((asked.answer.status, asked.manifest.files[0].path.as_str()), (TurnStatus::Done, "handbook.md"));
}
