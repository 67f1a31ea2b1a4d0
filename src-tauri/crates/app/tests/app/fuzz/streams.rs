use fastrand::Rng;
use lectern_llm::{Endpoint, Request, Server};
use lectern_test_servers::{ModelServer, Provider, Reply};
use lectern_types::{Cancel, Code, Message, ProviderKind, Role};
use serde_json::{Value, json};

use super::assert_readable;
use super::generate::{Language, pick, words};
use super::run::run;

const KEY: &str = "sk-test-0123456789";
const KINDS: [ProviderKind; 5] = [
    ProviderKind::Compatible,
    ProviderKind::OpenAi,
    ProviderKind::Anthropic,
    ProviderKind::Gemini,
    ProviderKind::Ollama,
];
const SEEDS: &[&str] = &[
    "Any two majorities",
    "{\"query\": \"quorum\"}",
    "Incorrect API key provided: sk-test-0123456789",
    "Rate limit reached. Please try again in 1m20.5s.",
    "This model's maximum context length is 8192 tokens. However, you requested 9,000 tokens.",
];

/// The events of a whole answer in one format, with thinking and a call.
fn events(kind: ProviderKind) -> Value {
    let (call, usage) =
        (json!({ "name": "search", "arguments": SEEDS[1] }), json!({ "input_tokens": 9, "output_tokens": 2 }));
    match kind {
        ProviderKind::OpenAi => json!([
            { "type": "response.output_text.delta", "delta": SEEDS[0] },
            { "type": "response.output_item.done", "item": { "type": "function_call", "call_id": "c", "name": "search" } },
            { "type": "response.completed", "response": { "usage": usage } },
        ]),
        ProviderKind::Anthropic => json!([
            { "type": "content_block_start", "content_block": { "type": "thinking", "thinking": "" } },
            { "type": "content_block_delta", "delta": { "thinking": "Hm", "signature": "s", "text": SEEDS[0] } },
            { "type": "content_block_start", "content_block": { "type": "tool_use", "id": "c", "name": "search" } },
            { "type": "content_block_delta", "delta": { "partial_json": SEEDS[1] } },
            { "type": "message_delta", "delta": { "stop_reason": "tool_use" }, "usage": usage },
        ]),
        ProviderKind::Gemini => json!([
            { "candidates": [{ "content": { "parts": [{ "text": SEEDS[0] }, { "functionCall": call }] } }] },
            { "candidates": [{ "finishReason": "STOP" }], "usageMetadata": { "promptTokenCount": 9 } },
        ]),
        ProviderKind::Ollama => json!([
            { "message": { "content": SEEDS[0], "thinking": "Hm", "tool_calls": [{ "function": call }] } },
            { "done": true, "done_reason": "stop", "prompt_eval_count": 9, "eval_count": 2 },
        ]),
        _ => json!([
            { "choices": [{ "delta": { "content": SEEDS[0], "reasoning_details": [{ "type": "reasoning.text", "text": "Hm" }] } }] },
            { "choices": [{ "delta": { "tool_calls": [{ "index": 0, "id": "c", "function": call, "extra_content": {} }] } }] },
            { "choices": [{ "finish_reason": "tool_calls" }], "usage": { "prompt_tokens": 9, "cost": 0.1 } },
        ]),
    }
}

/// A digit for the format, and then the stream.
fn generate(rng: &mut Rng) -> String {
    let pieces = words("data: error: event: \n \n\n [DONE] { } [ ] \" , length s ms tokens 429");
    let (kind, language) = (rng.usize(..KINDS.len()), Language { seeds: SEEDS, pieces: &pieces });
    let error = json!([{ "error": { "message": pick(rng, SEEDS), "code": 429, "details": [{ "retryDelay": "7s" }] } }]);
    let text = language.json(rng, &[events(KINDS[kind]), events(KINDS[kind]), error]);
    let framed = |events: Vec<Value>| events.iter().map(|event| format!("data: {event}\r\n\r\n")).collect();
    format!("{kind}{}", serde_json::from_str(&text).map_or(text.clone(), framed))
}

fn serve(kind: ProviderKind) -> (ModelServer, Endpoint) {
    let server = ModelServer::of(serde_json::from_value::<Provider>(json!(kind)).unwrap());
    let endpoint = Endpoint {
        server: Server { kind, base_url: server.base_url(), key: Some(KEY.into()) },
        model: "tutor".to_owned(),
        window: None,
        longest_answer: None,
        prompt_tokens: 0,
        answer_room: None,
    };
    (server, endpoint)
}

/// The text that arrived, and the calls' names or the error's code.
fn receive((server, endpoint): &(ModelServer, Endpoint), reply: Reply) -> (String, Result<Vec<String>, Code>) {
    server.push(reply);
    let (question, mut answer) = ([Message::new(Role::User, "What is a quorum?")], String::new());
    let outcome = lectern_llm::send(endpoint, &Request::new(&question), &Cancel::default(), &mut |text| answer += text);
    if let Err(error) = &outcome {
        assert_readable(error);
        assert!(!format!("{error:?}").contains(KEY), "{error:?}");
    }
    let calls = outcome.map(|finish| finish.tool_calls.into_iter().map(|call| call.name).collect());
    (answer, calls.map_err(|error| error.code))
}

#[test]
fn a_stream_reads_the_same_however_it_is_cut_and_no_error_holds_the_key() {
    let servers = KINDS.map(serve);
    run(20, generate, |case| {
        let Some((kind @ b'0'..=b'4', stream)) = case.as_bytes().split_first() else { return };
        let served = &servers[usize::from(kind - b'0')];
        let whole = receive(served, Reply::raw(200, [stream]));
        assert!(whole.0.len() <= stream.len());
        assert_eq!(receive(served, Reply::raw(200, stream.chunks(7 + stream.len() / 50))), whole);
        // The same words as the body of a refusal.
        let body = stream.strip_prefix(b"data: ").unwrap_or(stream);
        assert!(receive(served, Reply::raw([400, 401, 429, 500][stream.len() % 4], [body])).1.is_err());
    });
}
