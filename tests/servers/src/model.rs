//! Speaks OpenAI's chat-completions protocol, with scripted answers, and keeps the requests.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use crate::http::{Connection, Request, Server};
use crate::reply::{DEFAULT_ANSWER, Reply, error_body};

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
    replies: VecDeque<Reply>,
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
        self.shared.state().replies.push_back(reply);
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
            (state.replies.pop_front().unwrap_or_else(|| Reply::text(DEFAULT_ANSWER)), state.releases)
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

    fn finish(mut self) -> io::Result<()> {
        self.choice(json!({}), Some("stop"))?;
        if self.request["stream_options"]["include_usage"] == true {
            let messages = self.request["messages"].as_array().into_iter().flatten();
            let prompt =
                messages.filter_map(|message| message["content"].as_str()).flat_map(str::split_whitespace).count();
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
