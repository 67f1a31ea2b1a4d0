//! What a model writes on the way to its answer is not the answer.

use lectern_llm::{KINDS, Request};
use lectern_test_servers::Reply;
use lectern_types::ProviderKind::{Compatible, OpenAi};
use lectern_types::{Message, Role};
use serde_json::{Value, json};

use crate::fixture::{Served, event, events, question};

#[test]
fn only_think_tags_that_open_the_text_are_reasoning_however_it_is_cut() {
    let served = Served::by(Compatible);
    let unchanged = [
        "Strip it:\n```html\n<think>x</think>\n```",
        "`<think>` opens it, and `</think>` ends it.",
        "\n    indented code",
        "<thinker> is no such tag",
        "<th",
    ];
    let reasoned = [
        ("<think>\nB, surely. 漢 a < b\n</think>\n\nLook at line 3.", "Look at line 3."),
        ("\n<think></think><thought>Hm.</thought> Use `<think>x</think>`.", "Use `<think>x</think>`."),
        ("<think>They ask of `</think>` here.</think>It ends.", "It ends."),
        ("<thinking>Try `x`</thinking>Yes.", "Yes."),
        ("</think>\n\nYes.", "Yes."),
        ("<think>This never ends </thi", ""),
    ];
    for (text, answer) in reasoned.into_iter().chain(unchanged.map(|text| (text, text))) {
        let characters: Vec<char> = text.chars().collect();
        for size in [1, 2, 3, 5, 8, 100] {
            let pieces = characters.chunks(size).map(|piece| event(&String::from_iter(piece), None));
            let (shown, finish) = served.receive(Reply::raw(200, pieces.chain([event("", Some("stop"))])));
            assert_eq!((shown.as_str(), finish.is_ok()), (answer, true), "{text:?} in pieces of {size}");
        }
    }
}

#[test]
fn think_tags_are_taken_out_of_every_providers_text() {
    for kind in KINDS {
        assert_eq!(Served::by(kind).receive(Reply::text("<think> B, surely. </think> Line 3.")).0, "Line 3.");
    }
}

fn message(phase: &str, text: &str) -> [Value; 3] {
    let item = |content: Value| json!({ "type": "message", "role": "assistant", "phase": phase, "content": content });
    [
        json!({ "type": "response.output_item.added", "item": item(json!([])) }),
        json!({ "type": "response.output_text.delta", "delta": text }),
        json!({ "type": "response.output_item.done", "item": item(json!([{ "type": "output_text", "text": text }])) }),
    ]
}

fn completed(before: Vec<Value>) -> Reply {
    let all = before.into_iter().chain([json!({ "type": "response.completed" })]);
    Reply::raw(200, all.map(|event| format!("data: {event}\n\n")))
}

#[test]
fn openais_commentary_is_not_shown_and_its_messages_stand_apart() {
    let messages =
        [("commentary", "Checking."), ("final_answer", "One."), ("commentary", "Hm."), ("final_answer", "Two.")];
    let reply = completed(messages.into_iter().flat_map(|(phase, text)| message(phase, text)).collect());
    assert_eq!(Served::by(OpenAi).receive(reply).0, "One.\n\nTwo.");
}

#[test]
fn openai_gets_each_messages_phase_back() {
    let served = Served::by(OpenAi);
    let call = json!({ "type": "function_call", "call_id": "a", "name": "today", "arguments": "{}" });
    let mut said = message("commentary", "Checking.").to_vec();
    said.push(json!({ "type": "response.output_item.done", "item": call }));
    let (text, finish) = served.receive(completed(said));
    let finish = finish.unwrap();

    let ([question], result) = (question(), Message::result(&finish.tool_calls[0], "Monday"));
    let calling = Message::calling(text, finish.tool_calls, finish.provider_data);
    let messages = [question.clone(), Message::new(Role::Assistant, "A majority."), question, calling, result];
    served.send(&Request::new(&messages)).1.unwrap();

    let phases: Value = served.sent()["input"].as_array().unwrap().iter().map(|item| item["phase"].clone()).collect();
    assert_eq!(phases, json!([null, "final_answer", null, "commentary", null, null]));
}

#[test]
fn reasoning_in_a_field_of_its_own_may_fill_the_window() {
    let thought = json!({ "choices": [{ "delta": { "reasoning": "Hm." } }] });
    let full = json!({ "error": { "code": 500, "message": "Context size has been exceeded." } });
    let (text, finish) = Served::by(Compatible).receive(events([thought, full]));
    assert!(text.is_empty() && finish.unwrap().cut_off);
}
