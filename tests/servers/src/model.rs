//! Speaks a provider's wire format, with scripted answers, and keeps the requests.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use crate::dialects::{Dialect, Provider, Refusal};
use crate::http::{Connection, Request, Server};
use crate::lock;
use crate::reply::{DEFAULT_ANSWER, Reply};
use crate::wire::Wire;

/// How long a wait may take before the test is failed rather than left hanging.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Recorded {
    /// The header in which its provider takes a key.
    pub authorization: Option<String>,
    pub user_agent: Option<String>,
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
        lock(&self.state)
    }

    fn wait_until(&self, what: &str, holds: impl Fn(&State) -> bool) {
        let waited = self.changed.wait_timeout_while(self.state(), PATIENCE, |state| !holds(state));
        let timed_out = waited.expect("no panic under the lock").1.timed_out();
        assert!(!timed_out, "gave up waiting for {what}");
    }

    fn serve(&self, request: &Request, connection: &mut Connection) -> io::Result<()> {
        let mut wire = Wire::new(&*self.dialect, connection);
        let authorization = request.header(self.dialect.key_header()).map(str::to_owned);
        let given = authorization.as_deref().map(|header| header.trim_start_matches("Bearer "));
        if !self.dialect.is_public(request) && self.state().key.as_deref().is_some_and(|key| Some(key) != given) {
            return wire.refuse(&Refusal::BadKey);
        }
        if request.method != "POST" || !self.dialect.is_question(request) {
            let list = self.state().lists.get(&request.path).cloned();
            return match list.or_else(|| self.dialect.look_up(request)) {
                Some(list) => wire.list(&list),
                None => wire.fail(404, "Unknown path"),
            };
        }
        let Ok(body) = serde_json::from_slice::<Value>(&request.body) else {
            return wire.fail(400, "The body is not JSON");
        };
        let user_agent = request.header("User-Agent").map(str::to_owned);
        let (reply, releases) = self.take_reply(Recorded { authorization, user_agent, body: body.clone() });
        if let Some(refusal) = self.dialect.refusal_of_model(request) {
            return wire.refuse(&refusal);
        }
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
