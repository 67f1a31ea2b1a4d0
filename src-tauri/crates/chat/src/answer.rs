//! Streaming the reply to one request.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use lectern_llm::{Endpoint, Finish, Request};
use lectern_types::{Cancel, Code, Error, Part, ReportedUsage, Result, TurnStatus};

/// Text that arrives faster than this is passed on together.
const FRAME: Duration = Duration::from_millis(25);
/// How long text may go unstored.
const KEEP_INTERVAL: Duration = Duration::from_millis(400);

/// However a turn ended, what came of it is kept.
#[derive(Clone, Debug)]
pub struct Answer {
    pub text: String,
    pub parts: Vec<Part>,
    pub status: TurnStatus,
    pub error: Option<Error>,
    /// Of all its requests.
    pub reported: Option<ReportedUsage>,
}

/// Why the reply so far is passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrived {
    /// It has grown.
    Show,
    /// Some of it is due to be stored, even if the model has fallen silent since.
    Keep,
}

/// Returns the text that came, however the stream ended.
pub fn stream(
    endpoint: &Endpoint,
    request: &Request<'_>,
    cancel: &Cancel,
    on_text: &mut dyn FnMut(Arrived, &str),
) -> (String, Result<Finish>) {
    let mut text = String::new();
    let (sender, pieces) = mpsc::channel::<String>();
    let finish = thread::scope(|scope| {
        let stream = scope.spawn(move || {
            lectern_llm::send(endpoint, request, cancel, &mut |piece| drop(sender.send(piece.to_owned())))
        });
        let (mut kept, mut due) = (0, Instant::now());
        loop {
            let before = text.len();
            match pieces.recv_timeout(KEEP_INTERVAL / 4) {
                Ok(piece) => text.extend([piece].into_iter().chain(pieces.try_iter())),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if text.len() > kept && Instant::now() >= due {
                (kept, due) = (text.len(), Instant::now() + KEEP_INTERVAL);
                on_text(Arrived::Keep, &text);
            }
            if text.len() > before {
                on_text(Arrived::Show, &text);
                thread::sleep(FRAME);
            }
        }
        stream.join().unwrap_or_else(|_| Err(Error::new(Code::Internal, "Reading the model's answer failed.")))
    });
    (text, finish)
}
