use std::io::Write;

use serde_json::{Value, json};

use super::{endless, serve};
use crate::Terminal;

#[track_caller]
fn assert_stopped(status: u16, opening: &str, piece: &str, code: &str, limit: &str) -> Value {
    let url = format!("http://{}/v1", endless(status, "text/event-stream", opening, piece));
    Terminal::new().assert_refuses(&["ask", "Hello", "--base-url", &url, "--model", "gpt-4o"], code, limit)
}

fn event(delta: Value) -> String {
    format!("data: {}\n\n", json!({ "choices": [{ "delta": delta }] }))
}

#[test]
fn an_endless_answer_is_stopped_and_what_came_is_kept() {
    let printed = assert_stopped(200, "", &event(json!({ "content": "word ".repeat(2000) })), "too-large", "4 MB");
    assert_eq!(printed["answer"].as_str().unwrap().len(), 4_000_000);
}

#[test]
fn endless_calls_and_reasoning() {
    let call = |id, arguments| json!({ "id": id, "function": { "name": "search", "arguments": arguments } });
    let calls = event(json!({ "tool_calls": [call("a", ""), call("b", "")] }));
    assert_stopped(200, "", &calls, "too-large", "256 tool calls");
    let arguments = "x".repeat(10_000);
    assert_stopped(200, "", &event(json!({ "tool_calls": [call("a", &arguments)] })), "too-large", "4 MB");
    let reasoning = event(json!({ "reasoning_details": [vec![0; 1000]] }));
    assert_stopped(200, "", &reasoning, "too-large", "500,000 JSON values");
}

#[test]
fn an_event_that_never_ends() {
    assert_stopped(200, "data: ", "a", "too-large", "8 MB");
    assert_stopped(200, "data: [\n", "data: \"and one more line\",\n", "too-large", "8 MB");
    assert_stopped(200, "", &event(json!(vec![0; 500_000])), "too-large", "500,000 JSON values");
}

#[test]
fn a_stream_that_says_nothing_for_ever() {
    assert_stopped(200, "", &format!(": {}\n", "still here ".repeat(1000)), "too-large", "128 MB");
}

#[test]
fn an_error_that_never_ends_is_told_by_its_status() {
    assert_stopped(400, "[", "0,", "model-failed", "HTTP 400");
}

#[test]
fn a_list_of_models_that_never_ends() {
    let paged = |models: Value| {
        let page = json!({ "models": models, "nextPageToken": "more" }).to_string();
        let reply = format!("HTTP/1.1 200 \r\nConnection: close\r\nContent-Length: {}\r\n\r\n{page}", page.len());
        serve(move |stream| _ = stream.write_all(reply.as_bytes()))
    };
    for (host, limit) in [
        (endless(200, "application/json", "[", " "), "32 MB"),
        (paged(json!([{ "name": "a".repeat(3_000_000) }])), "32 MB"),
        (paged(json!(vec![0; 100_000])), "500,000 JSON values"),
        (paged(json!([])), "50 pages"),
    ] {
        let mut terminal = Terminal::new();
        terminal.set("GEMINI_API_KEY", "key");
        terminal.assert_refuses(
            &["provider", "add", "gemini", "--base-url", &format!("http://{host}")],
            "too-large",
            limit,
        );
    }
}
