//! A server that ignores the request for a stream.

use lectern_test_servers::Reply;
use lectern_types::ProviderKind::{Anthropic, Compatible, Gemini, Ollama, OpenAi};
use serde_json::json;

use crate::fixture::{Served, events};

#[test]
fn one_whole_answer_is_read_in_every_format_with_its_calls_and_usage() {
    let arguments = json!({ "query": "quorum" });
    let call = json!({ "function": { "name": "search", "arguments": arguments } });
    let function_call = json!({ "type": "function_call", "name": "search", "arguments": arguments.to_string() });
    let tool_use = json!({ "type": "tool_use", "name": "search", "input": arguments });
    let part = json!({ "functionCall": { "name": "search", "args": arguments } });
    let usage = json!({ "input_tokens": 9, "output_tokens": 2, "prompt_tokens": 9, "completion_tokens": 2 });
    let said = |phase, text| json!({ "type": "message", "phase": phase, "content": [{ "text": text }] });
    let message = json!({ "content": "<think>Hm.</think>Four.", "tool_calls": [call, call] });
    let output = json!([said("commentary", "Hm."), said("final_answer", "Four."), function_call, function_call]);
    let content =
        json!([{ "type": "thinking", "thinking": "Hm." }, { "type": "text", "text": "Four." }, tool_use, tool_use]);
    let candidates = json!([
        { "candidates": [{ "content": { "parts": [{ "text": "Four." }] } }] },
        {
            "candidates": [{ "content": { "parts": [part, part] }, "finishReason": "STOP" }],
            "usageMetadata": { "promptTokenCount": 9 },
        },
    ]);
    for (kind, reply) in [
        (Compatible, json!({ "choices": [{ "message": message, "finish_reason": null }], "usage": usage })),
        (OpenAi, json!({ "object": "response", "status": "completed", "output": output, "usage": usage })),
        (Anthropic, json!({ "type": "message", "content": content, "stop_reason": "tool_use", "usage": usage })),
        (Ollama, json!({ "message": message, "done": true, "prompt_eval_count": 9, "eval_count": 2 })),
        (Gemini, candidates),
    ] {
        for body in [format!("{reply}"), format!("{reply:#}\n")] {
            let (text, finish) = Served::by(kind).receive(Reply::raw(200, [body]));
            let finish = finish.unwrap();
            let calls: Vec<_> = finish.tool_calls.iter().map(|call| &call.arguments).collect();
            let read = json!([text, calls, finish.usage.unwrap().prompt_tokens]);
            assert_eq!(read, json!(["Four.", [arguments, arguments], 9]), "{kind:?}");
        }
    }
}

#[test]
fn a_long_answer_that_is_laid_out_over_many_lines_is_read_and_may_be_cut_off() {
    let answer = "word ".repeat(50_000);
    let reply =
        json!({ "choices": [{ "message": { "content": answer }, "finish_reason": "length" }], "more": vec![0; 100] });
    let (text, finish) = Served::by(Compatible).receive(Reply::raw(200, [format!("{reply:#}")]));
    assert!(text == answer && finish.unwrap().cut_off);
}

#[test]
fn a_stream_that_ends_by_repeating_itself_is_read_once() {
    let piece = json!({ "choices": [{ "delta": { "content": "Four." }, "message": { "content": "Four." } }] });
    let whole = json!({ "choices": [{ "message": { "content": "Four." }, "finish_reason": "stop" }] });
    let (text, finish) = Served::by(Compatible).receive(events([piece, whole]));
    assert!(text == "Four." && finish.is_ok());
}
