use lectern_llm::{Endpoint, Finish, Server};
use lectern_test_servers::{ModelServer, Reply};
use lectern_types::{Cancel, Message, ProviderKind, Result, Role};
use serde_json::json;

pub const KEY: &str = "sk-test-0123456789";
pub const DONE: &str = "data: [DONE]\n\n";

pub fn endpoint(server: &ModelServer) -> Endpoint {
    at(&server.base_url(), Some(KEY))
}

pub fn at(base_url: &str, key: Option<&str>) -> Endpoint {
    Endpoint::new(
        Server { kind: ProviderKind::Compatible, base_url: base_url.into(), key: key.map(Into::into) },
        "tutor",
    )
}

pub fn question() -> [Message; 1] {
    [Message::new(Role::User, "What is a quorum?")]
}

/// The text that arrived, and how the stream ended.
pub fn ask(endpoint: &Endpoint) -> (String, Result<Finish>) {
    let mut answer = String::new();
    let outcome = lectern_llm::stream(endpoint, &question(), &Cancel::default(), &mut |text| answer += text);
    (answer, outcome)
}

pub fn receive(reply: Reply) -> (String, Result<Finish>) {
    let server = ModelServer::start();
    server.push(reply);
    ask(&endpoint(&server))
}

/// One event of a stream.
pub fn event(text: &str, finish_reason: Option<&str>) -> String {
    format!("data: {}\n\n", json!({ "choices": [{ "delta": { "content": text }, "finish_reason": finish_reason }] }))
}
