//! Speaks OpenAI's chat-completions protocol, with scripted answers, and keeps the requests.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use crate::http::{Connection, Request, Server};
use crate::reply::{Call, DEFAULT_ANSWER, Reply, error_body};

/// How long a wait may take before the test is failed rather than left hanging.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Recorded {
    pub authorization: Option<String>,
    pub body: Value,
}

pub struct ModelServer {
    server: Server,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Each with the model that it is for, or for any.
    replies: VecDeque<(Option<String>, Reply)>,
    requests: Vec<Recorded>,
    releases: usize,
    hang_ups: usize,
}

impl ModelServer {
    pub fn start() -> Self {
        let shared = Arc::new(Shared::default());
        let own = shared.clone();
        Self { server: Server::start(move |request, connection| own.serve(request, connection)), shared }
    }

    /// `http://127.0.0.1:port/v1`
    pub fn base_url(&self) -> String {
        format!("http://{}/v1", self.server.address())
    }

    /// Queues the reply to one request. With none queued, the server streams [`DEFAULT_ANSWER`].
    pub fn push(&self, reply: Reply) {
        self.shared.state().replies.push_back((None, reply));
    }

    /// Queues the reply to one request for this model, for when several are asked at once.
    pub fn push_for(&self, model: &str, reply: Reply) {
        self.shared.state().replies.push_back((Some(model.to_owned()), reply));
    }

    /// Lets every held reply go on whose request has arrived. Later ones are held anew.
    pub fn release(&self) {
        self.shared.state().releases += 1;
    }

    pub fn requests(&self) -> Vec<Recorded> {
        self.shared.state().requests.clone()
    }

    /// Blocks until this many requests have arrived in all.
    pub fn wait_for_requests(&self, count: usize) {
        self.shared.wait_until("a request", |state| state.requests.len() >= count);
    }

    /// Blocks until a client has closed its connection in the middle of a reply.
    pub fn wait_for_hang_up(&self) {
        self.shared.wait_until("the client to hang up", |state| state.hang_ups > 0);
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no panic under the lock")
    }

    fn wait_until(&self, what: &str, holds: impl Fn(&State) -> bool) {
        let waited = self.changed.wait_timeout_while(self.state(), PATIENCE, |state| !holds(state));
        let timed_out = waited.expect("no panic under the lock").1.timed_out();
        assert!(!timed_out, "gave up waiting for {what}");
    }

    fn serve(&self, request: &Request, connection: &mut Connection) -> io::Result<()> {
        if request.method != "POST" || request.path != "/v1/chat/completions" {
            return refuse(connection, 404, "Unknown path");
        }
        let Ok(body) = serde_json::from_slice::<Value>(&request.body) else {
            return refuse(connection, 400, "The body is not JSON");
        };
        let (reply, releases) = {
            let mut state = self.state();
            let authorization = request.header("Authorization").map(str::to_owned);
            state.requests.push(Recorded { authorization, body: body.clone() });
            let next = state.replies.iter().position(|(model, _)| model.as_ref().is_none_or(|it| body["model"] == *it));
            let queued = next.and_then(|at| state.replies.remove(at));
            (queued.map_or_else(|| Reply::text(DEFAULT_ANSWER), |(_, reply)| reply), state.releases)
        };
        self.changed.notify_all();
        answer(reply, &body, connection, || self.state().releases > releases).inspect_err(|_| {
            self.state().hang_ups += 1;
            self.changed.notify_all();
        })
    }
}

fn answer(reply: Reply, request: &Value, connection: &mut Connection, released: impl Fn() -> bool) -> io::Result<()> {
    match reply {
        Reply::Text { text } => Answer::begin(request, connection)?.say(&text)?.finish(),
        Reply::Cut { text } => Answer::begin(request, connection)?.say(&text).map(drop),
        Reply::Held { first, rest } => {
            let answer = Answer::begin(request, connection)?.say(&first)?;
            answer.connection.hold_until(released)?;
            answer.say(&rest)?.finish()
        }
        Reply::Silent => {
            connection.hold_until(released)?;
            Answer::begin(request, connection)?.say(DEFAULT_ANSWER)?.finish()
        }
        Reply::Calls { text, calls } => Answer::begin(request, connection)?.say(&text)?.call(&calls),
        Reply::Counted { text, prompt_tokens } => {
            Answer::begin(request, connection)?.say(&text)?.end("stop", Some(prompt_tokens))
        }
        Reply::RateLimit { seconds } => {
            let body = error_body("Rate limit reached for requests per minute.");
            connection.respond(429, &[("Retry-After", &seconds.to_string())], body.as_bytes())
        }
        Reply::DailyQuota => refuse(connection, 429, "Rate limit reached for requests per day."),
        Reply::Overflow { window } => {
            let message = "the request exceeds the available context size, try increasing it";
            let error =
                json!({ "code": 400, "message": message, "type": "exceed_context_size_error", "n_ctx": window });
            connection.respond(400, &[], json!({ "error": error }).to_string().as_bytes())
        }
        Reply::NoTools => refuse(connection, 400, "This model does not support tools."),
        Reply::Status { status, message } => refuse(connection, status, &message),
        Reply::Raw { status, chunks } => {
            connection.begin(status, &[])?;
            chunks.iter().try_for_each(|chunk| connection.send(chunk))?;
            connection.end()
        }
    }
}

fn refuse(connection: &mut Connection, status: u16, message: &str) -> io::Result<()> {
    connection.respond(status, &[("Content-Type", "application/json")], error_body(message).as_bytes())
}

/// A stream of events under way. It counts a word as a token.
struct Answer<'a> {
    request: &'a Value,
    connection: &'a mut Connection,
    words: usize,
}

impl<'a> Answer<'a> {
    fn begin(request: &'a Value, connection: &'a mut Connection) -> io::Result<Self> {
        connection.begin(200, &[("Content-Type", "text/event-stream")])?;
        let mut answer = Self { request, connection, words: 0 };
        answer.choice(json!({ "role": "assistant", "content": "" }), None)?;
        Ok(answer)
    }

    fn say(mut self, text: &str) -> io::Result<Self> {
        for word in text.split_inclusive(' ') {
            self.words += 1;
            self.choice(json!({ "content": word }), None)?;
        }
        Ok(self)
    }

    /// Each call's arguments come in pieces, as a real model's do. Ids differ from one round of a tool loop to the next.
    fn call(mut self, calls: &[Call]) -> io::Result<()> {
        let round = self.request["messages"].as_array().map_or(0, Vec::len);
        for (index, Call { name, arguments }) in calls.iter().enumerate() {
            let (id, function) = (format!("call_{round}_{index}"), json!({ "name": name, "arguments": "" }));
            self.choice(
                json!({ "tool_calls": [{ "index": index, "id": id, "type": "function", "function": function }] }),
                None,
            )?;
            for piece in arguments.as_str().map_or_else(|| arguments.to_string(), str::to_owned).split_inclusive(':') {
                self.choice(json!({ "tool_calls": [{ "index": index, "function": { "arguments": piece } }] }), None)?;
            }
        }
        self.end("tool_calls", None)
    }

    fn finish(self) -> io::Result<()> {
        self.end("stop", None)
    }

    fn end(mut self, reason: &str, prompt_tokens: Option<usize>) -> io::Result<()> {
        self.choice(json!({}), Some(reason))?;
        if self.request["stream_options"]["include_usage"] == true {
            let messages = self.request["messages"].as_array().into_iter().flatten();
            let words = messages.filter_map(|message| message["content"].as_str()).flat_map(str::split_whitespace);
            let prompt = prompt_tokens.unwrap_or_else(|| words.count());
            let usage = json!({ "prompt_tokens": prompt, "completion_tokens": self.words, "total_tokens": prompt + self.words });
            self.event(json!([]), usage)?;
        }
        self.connection.send(b"data: [DONE]\n\n")?;
        self.connection.end()
    }

    fn choice(&mut self, delta: Value, finish_reason: Option<&str>) -> io::Result<()> {
        self.event(json!([{ "index": 0, "delta": delta, "finish_reason": finish_reason }]), Value::Null)
    }

    fn event(&mut self, choices: Value, usage: Value) -> io::Result<()> {
        let model = &self.request["model"];
        let event = json!({ "object": "chat.completion.chunk", "model": model, "choices": choices, "usage": usage });
        self.connection.send(format!("data: {event}\n\n").as_bytes())
    }
}
