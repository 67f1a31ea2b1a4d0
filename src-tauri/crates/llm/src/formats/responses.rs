//! OpenAI's Responses API, which its recent models need for tools, and some for anything at all.

use lectern_types::{Message, Tool};
use serde_json::{Value, json};

use super::{Format, Post, arguments, words};
use crate::answer::{Answer, Call, Stop, text_of};
use crate::endpoint::Endpoint;
use crate::request::Request;

pub(super) const FORMAT: Format = Format { write, read };

fn write(endpoint: &Endpoint, request: &Request<'_>) -> Post {
    let input: Value = request.with_data(endpoint).flat_map(|(message, kept)| items(message, kept)).collect();
    // Left to itself, OpenAI would keep the student's files for later requests to refer to.
    let mut body = json!({ "model": endpoint.model, "input": input, "stream": true, "store": false });
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(declaration).collect();
        if request.must_answer {
            body["tool_choice"] = json!("none");
        }
        if reasons(&endpoint.model) {
            body["include"] = json!(["reasoning.encrypted_content"]);
        }
    }
    Post { path: "responses".to_owned(), query: &[], body }
}

/// A strict tool, which is the default here, could have no optional argument.
fn declaration(Tool { name, description, parameters }: &Tool) -> Value {
    json!({ "type": "function", "name": name, "description": description, "parameters": parameters, "strict": false })
}

/// The others may refuse a request for their reasoning.
fn reasons(model: &str) -> bool {
    !["gpt-3", "gpt-4", "chat"].iter().any(|mark| model.contains(mark))
}

fn items(message: &Message, kept: &[Value]) -> Vec<Value> {
    if let Some(id) = &message.call_id {
        return vec![json!({ "type": "function_call_output", "call_id": id, "output": message.text })];
    }
    // Nothing is stored, so reasoning that came as a bare id could not be found again.
    let is_bare = |item: &Value| item["type"] == "reasoning" && !item["encrypted_content"].is_string();
    if !kept.is_empty() && !kept.iter().any(is_bare) {
        return kept.to_vec();
    }
    let calls = message.tool_calls.iter().map(|call| {
        let arguments = arguments(call).to_string();
        json!({ "type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments })
    });
    words(message).map(|text| json!({ "role": message.role, "content": text })).into_iter().chain(calls).collect()
}

fn read(event: &Value, answer: &mut Answer) {
    let (item, response) = (&event["item"], &event["response"]);
    match text_of(&event["type"]) {
        "response.output_text.delta" | "response.refusal.delta" => answer.say(&event["delta"]),
        "response.output_item.done" => {
            if item["type"] == "function_call" {
                let [id, name, arguments] =
                    ["call_id", "name", "arguments"].map(|field| text_of(&item[field]).to_owned());
                answer.calls.push(Call { index: None, id, name, arguments });
            }
            answer.kept.push(item.clone());
        }
        "response.completed" => answer.stop = Some(Stop::Done),
        "response.incomplete" if response["incomplete_details"]["reason"] == "content_filter" => {
            answer.stop = Some(Stop::Blocked(String::new()));
        }
        "response.incomplete" => answer.stop = Some(Stop::Length),
        "response.failed" => answer.stop = Some(Stop::Broken),
        _ => {}
    }
    answer.count(response["usage"]["input_tokens"].as_u64(), response["usage"]["output_tokens"].as_u64());
}
