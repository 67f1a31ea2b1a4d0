use lectern_llm::{Endpoint, Finish, Request, Server};
use lectern_test_servers::{ModelServer, Provider, Reply};
use lectern_types::{Cancel, Error, Message, ProviderKind, Result, Role, Tool};
use serde_json::{Value, json};

pub const KEY: &str = "sk-test-0123456789";
pub const DONE: &str = "data: [DONE]\n\n";

pub fn endpoint(server: &ModelServer) -> Endpoint {
    at(&server.base_url(), Some(KEY))
}

pub fn at(base_url: &str, key: Option<&str>) -> Endpoint {
    endpoint_of(Server { kind: ProviderKind::Compatible, base_url: base_url.into(), key: key.map(Into::into) }, "tutor")
}

pub fn question() -> [Message; 1] {
    [Message::new(Role::User, "What is a quorum?")]
}

/// The text that arrived, and how the stream ended.
pub fn ask(endpoint: &Endpoint) -> (String, Result<Finish>) {
    let mut answer = String::new();
    let outcome = stream(endpoint, &question(), &Cancel::default(), &mut |text| answer += text);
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

/// A provider's server on loopback, which wants [`KEY`], and a model on it.
pub struct Served {
    pub server: ModelServer,
    pub endpoint: Endpoint,
}

impl Served {
    pub fn by(kind: ProviderKind) -> Self {
        let server = ModelServer::of(serde_json::from_value::<Provider>(json!(kind)).unwrap());
        server.require_key(KEY);
        Self {
            endpoint: endpoint_of(Server { kind, base_url: server.base_url(), key: Some(KEY.into()) }, "tutor"),
            server,
        }
    }

    pub fn send(&self, request: &Request<'_>) -> (String, Result<Finish>) {
        let mut answer = String::new();
        let outcome = lectern_llm::send(&self.endpoint, request, &Cancel::default(), &mut |text| answer += text);
        (answer, outcome)
    }

    pub fn receive(&self, reply: Reply) -> (String, Result<Finish>) {
        self.server.push(reply);
        ask(&self.endpoint)
    }

    #[track_caller]
    pub fn failure(&self, reply: Reply) -> Error {
        self.receive(reply).1.unwrap_err()
    }

    /// The body of the last request.
    pub fn sent(&self) -> Value {
        self.server.requests().pop().unwrap().body
    }

    /// The question, the model's calls of two tools, and their results.
    pub fn round_of_calls(&self) -> Vec<Message> {
        self.server
            .push(Reply::calls("Looking.", &[("search", json!({ "query": "quorum: size" })), ("today", json!({}))]));
        let (text, finish) = self.send(&Request { tools: &tools(), ..Request::new(&question()) });
        let Finish { tool_calls, provider_data, .. } = finish.unwrap();
        let results: Vec<_> =
            tool_calls.iter().map(|call| Message::result(call, format!("Result of {}", call.name))).collect();
        question().into_iter().chain([Message::calling(text, tool_calls, provider_data)]).chain(results).collect()
    }
}

pub fn tools() -> [Tool; 2] {
    let query =
        json!({ "type": "object", "properties": { "query": { "type": "string" } }, "additionalProperties": false });
    [("search", query), ("today", json!({ "type": "object", "properties": {} }))].map(|(name, parameters)| Tool {
        name: name.into(),
        description: format!("Does {name}."),
        parameters,
    })
}

/// A stream of exactly these events.
pub fn events<const N: usize>(events: [Value; N]) -> Reply {
    Reply::raw(200, events.map(|event| format!("data: {event}\n\n")))
}

fn endpoint_of(server: Server, model: &str) -> Endpoint {
    Endpoint {
        server,
        model: model.to_owned(),
        window: None,
        longest_answer: None,
        prompt_tokens: 0,
        answer_room: None,
    }
}

pub fn stream(
    endpoint: &Endpoint,
    messages: &[Message],
    cancel: &Cancel,
    on_text: &mut dyn FnMut(&str),
) -> Result<Finish> {
    lectern_llm::send(endpoint, &Request::new(messages), cancel, on_text)
}
