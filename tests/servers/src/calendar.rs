//! An LMS's calendar feed.

use std::io;
use std::sync::{Arc, Mutex};

use crate::http::{Connection, Request, Server};
use crate::lock;

/// What the feed's address answers.
#[derive(Clone, Debug)]
pub enum FeedAnswer {
    Body(Vec<u8>),
    Status(u16),
    /// To this `Location`.
    Redirect(String),
    /// This body is begun, and the connection is closed.
    Cut(Vec<u8>),
    Silence,
    Endless,
}

pub struct CalendarServer {
    server: Server,
    state: Arc<Mutex<State>>,
}

struct State {
    answer: FeedAnswer,
    requests: usize,
}

impl CalendarServer {
    /// What makes the address a secret. A request without it is refused.
    pub const TOKEN: &str = "user_Zq7TmK2pXv9LbN4cRw8HdY3s";

    pub fn start(calendar: &str) -> Self {
        let state = Arc::new(Mutex::new(State { answer: FeedAnswer::Body(calendar.into()), requests: 0 }));
        let own = state.clone();
        Self { server: Server::start(move |request, connection| serve(&own, request, connection)), state }
    }

    /// `host:port`, to trust.
    pub fn host(&self) -> String {
        self.server.address().to_string()
    }

    pub fn url(&self) -> String {
        format!("http://{}/feeds/calendars/{}.ics", self.host(), Self::TOKEN)
    }

    pub fn serve(&self, calendar: &str) {
        self.answer(FeedAnswer::Body(calendar.into()));
    }

    pub fn answer(&self, answer: FeedAnswer) {
        lock(&self.state).answer = answer;
    }

    pub fn requests(&self) -> usize {
        lock(&self.state).requests
    }
}

fn serve(state: &Mutex<State>, request: &Request, connection: &mut Connection) -> io::Result<()> {
    let answer = {
        let mut state = lock(state);
        state.requests += 1;
        state.answer.clone()
    };
    if !request.path.contains(CalendarServer::TOKEN) || request.header("User-Agent").is_none() {
        return connection.respond(403, &[], b"");
    }
    match answer {
        FeedAnswer::Body(body) => connection.respond(200, &[("Content-Type", "text/calendar")], &body),
        FeedAnswer::Status(status) => connection.respond(status, &[], request.path.as_bytes()),
        FeedAnswer::Redirect(location) => connection.respond(302, &[("Location", &location)], b""),
        FeedAnswer::Cut(body) => connection.begin(200, &[]).and_then(|()| connection.send(&body)),
        FeedAnswer::Silence => connection.hold_until(|| false),
        FeedAnswer::Endless => {
            connection.begin(200, &[])?;
            loop {
                connection.send(&[b'X'; 1 << 16])?;
            }
        }
    }
}
