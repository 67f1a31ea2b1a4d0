//! Speaks a provider's wire format, with scripted answers, and keeps the requests.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use crate::dialects::{Dialect, Provider, Refusal, Said};
use crate::http::{Connection, Request, Server};
use crate::reply::{Call, DEFAULT_ANSWER, Reply};

/// How long a wait may take before the test is failed rather than left hanging.
const PATIENCE: Duration = Duration::from_secs(60);
const JSON: (&str, &str) = ("Content-Type", "application/json");

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Recorded {
    /// The header in which its provider takes a key.
    pub authorization: Option<String>,
    pub body: Value,
}

pub struct ModelServer {
    server: Server,
    shared: Arc<Shared>,
}

struct Shared {
    dialect: Box<dyn Dialect>,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Each with the model that it is for, or for any.
    replies: VecDeque<(Option<String>, Reply)>,
    requests: Vec<Recorded>,
    /// Replies to requests for models, by path, in place of the dialect's own.
    lists: HashMap<String, Value>,
    key: Option<String>,
    releases: usize,
    hang_ups: usize,
}

impl ModelServer {
    /// An OpenAI-compatible server.
    pub fn start() -> Self {
        Self::of(Provider::Compatible)
    }

    pub fn of(provider: Provider) -> Self {
        let shared = Arc::new(Shared { dialect: provider.dialect(), state: Mutex::default(), changed: Condvar::new() });
        let own = shared.clone();
        Self { server: Server::start(move |request, connection| own.serve(request, connection)), shared }
    }

    /// Such as `http://127.0.0.1:port/v1`.
    pub fn base_url(&self) -> String {
        format!("http://{}{}", self.server.address(), self.shared.dialect.base())
    }

    /// From now on any other key is refused.
    pub fn require_key(&self, key: &str) {
        self.shared.state().key = Some(key.to_owned());
    }

    /// From now on this is the reply at this path, such as `/v1/models`.
    pub fn set_list(&self, path: &str, list: Value) {
        self.shared.state().lists.insert(path.to_owned(), list);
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

    /// The questions that came with the right key, and no requests for models.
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
        let mut wire = Wire { dialect: &*self.dialect, connection, text: String::new() };
        let authorization = request.header(self.dialect.key_header()).map(str::to_owned);
        let given = authorization.as_deref().map(|header| header.trim_start_matches("Bearer "));
        // OpenRouter shows its models to anyone.
        let is_public = self.dialect.base() == "/api/v1" && request.path.ends_with("/models");
        if !is_public && self.state().key.as_deref().is_some_and(|key| Some(key) != given) {
            return wire.refuse(&Refusal::BadKey);
        }
        if request.method != "POST" || !self.dialect.is_question(request) {
            let list = self.state().lists.get(&request.path).cloned();
            return match list.or_else(|| self.dialect.look_up(request)) {
                Some(list) => wire.connection.respond(200, &[JSON], list.to_string().as_bytes()),
                None => wire.fail(404, "Unknown path"),
            };
        }
        let Ok(body) = serde_json::from_slice::<Value>(&request.body) else {
            return wire.fail(400, "The body is not JSON");
        };
        let (reply, releases) = self.take_reply(Recorded { authorization, body: body.clone() });
        if let Some(objection) = self.dialect.objection(request, &body) {
            return wire.fail(400, objection);
        }
        wire.answer(reply, &body, || self.state().releases > releases).inspect_err(|_| {
            self.state().hang_ups += 1;
            self.changed.notify_all();
        })
    }

    /// Records the request, and gives its reply and the number of releases so far.
    fn take_reply(&self, request: Recorded) -> (Reply, usize) {
        let mut state = self.state();
        let is_for_it =
            |(model, _): &(Option<String>, Reply)| model.as_ref().is_none_or(|it| request.body["model"] == *it);
        let queued = state.replies.iter().position(is_for_it).and_then(|at| state.replies.remove(at));
        state.requests.push(request);
        self.changed.notify_all();
        (queued.map_or_else(|| Reply::text(DEFAULT_ANSWER), |(_, reply)| reply), state.releases)
    }
}

/// One reply on its way out.
struct Wire<'a> {
    dialect: &'a dyn Dialect,
    connection: &'a mut Connection,
    /// What has been said so far.
    text: String,
}

impl Wire<'_> {
    fn answer(&mut self, reply: Reply, request: &Value, released: impl Fn() -> bool) -> io::Result<()> {
        match reply {
            Reply::Text { text } => self.begin(request)?.say(&text)?.end(request, &[], None),
            Reply::Cut { text } => self.begin(request)?.say(&text).map(drop),
            Reply::Held { first, rest } => {
                self.begin(request)?.say(&first)?.connection.hold_until(released)?;
                self.say(&rest)?.end(request, &[], None)
            }
            Reply::Silent => {
                self.connection.hold_until(released)?;
                self.begin(request)?.say(DEFAULT_ANSWER)?.end(request, &[], None)
            }
            Reply::Calls { text, calls } => self.begin(request)?.say(&text)?.end(request, &calls, None),
            Reply::Counted { text, prompt_tokens } => {
                self.begin(request)?.say(&text)?.end(request, &[], Some(prompt_tokens))
            }
            Reply::RateLimit { seconds } => self.refuse(&Refusal::RateLimit { seconds }),
            Reply::DailyQuota => self.refuse(&Refusal::DailyQuota),
            Reply::Overflow { window } => self.refuse(&Refusal::Overflow { window }),
            Reply::NoTools => self.refuse(&Refusal::NoTools),
            Reply::Status { status, message } => self.fail(status, &message),
            Reply::Raw { status, chunks } => {
                self.connection.begin(status, &[])?;
                chunks.iter().try_for_each(|chunk| self.connection.send(chunk))?;
                self.connection.end()
            }
        }
    }

    fn fail(&mut self, status: u16, message: &str) -> io::Result<()> {
        self.refuse(&Refusal::Other { status, message: message.to_owned() })
    }

    fn refuse(&mut self, refusal: &Refusal) -> io::Result<()> {
        let (status, body) = self.dialect.refusal(refusal);
        let delay = match refusal {
            Refusal::RateLimit { seconds } if self.dialect.has_retry_header() => Some(seconds.to_string()),
            _ => None,
        };
        let headers: Vec<_> = delay.iter().map(|delay| ("Retry-After", delay.as_str())).chain([JSON]).collect();
        self.connection.respond(status, &headers, body.to_string().as_bytes())
    }

    fn begin(&mut self, request: &Value) -> io::Result<&mut Self> {
        self.connection.begin(200, &[("Content-Type", "text/event-stream")])?;
        self.send(self.dialect.opening(request))
    }

    fn say(&mut self, text: &str) -> io::Result<&mut Self> {
        self.text += text;
        self.send(text.split_inclusive(' ').map(|word| self.dialect.word(word)).collect())
    }

    fn end(&mut self, request: &Value, calls: &[Call], prompt_tokens: Option<usize>) -> io::Result<()> {
        let prompt_tokens = prompt_tokens.unwrap_or_else(|| words_in(request));
        let said = Said {
            request,
            text: &self.text,
            calls,
            prompt_tokens,
            answer_tokens: self.text.split_whitespace().count(),
        };
        self.send(self.dialect.ending(&said))?.connection.end()
    }

    fn send(&mut self, events: Vec<Value>) -> io::Result<&mut Self> {
        events.iter().try_for_each(|event| self.connection.send(self.dialect.frame(event).as_bytes()))?;
        Ok(self)
    }
}

/// The words of a request's messages, in any dialect.
fn words_in(part: &Value) -> usize {
    match part {
        Value::Array(items) => items.iter().map(words_in).sum(),
        Value::Object(fields) => (fields.iter())
            .map(|(name, field)| match field.as_str() {
                Some(text) if matches!(name.as_str(), "content" | "text") => text.split_whitespace().count(),
                _ => words_in(field),
            })
            .sum(),
        _ => 0,
    }
}
