//! Streaming the reply to one request.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use lectern_llm::{Endpoint, Finish, Request};
use lectern_types::{Cancel, Code, Error, Result};

/// Text that arrives faster than this is passed on together.
const FRAME: Duration = Duration::from_millis(25);
/// How long text may go unstored.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(400);

/// The text that came, however the stream ended.
pub(super) struct Reply {
    pub text: String,
    pub finish: Result<Finish>,
}

/// Why the text so far is passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Grown,
    /// Some of it is due to be stored, even if the model has fallen silent since.
    Checkpoint,
}

pub(super) fn stream(
    endpoint: &Endpoint,
    request: &Request<'_>,
    cancel: &Cancel,
    on_text: &mut dyn FnMut(Progress, &str),
) -> Reply {
    let mut text = String::new();
    let (sender, pieces) = mpsc::channel::<String>();
    let finish = thread::scope(|scope| {
        let stream = scope.spawn(move || {
            lectern_llm::send(endpoint, request, cancel, &mut |piece| drop(sender.send(piece.to_owned())))
        });
        let mut stored = 0;
        let mut due = Instant::now();
        loop {
            let before = text.len();
            match pieces.recv_timeout(CHECKPOINT_INTERVAL / 4) {
                Ok(piece) => text.extend([piece].into_iter().chain(pieces.try_iter())),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if text.len() > stored && Instant::now() >= due {
                stored = text.len();
                due = Instant::now() + CHECKPOINT_INTERVAL;
                on_text(Progress::Checkpoint, &text);
            }
            if text.len() > before {
                on_text(Progress::Grown, &text);
                thread::sleep(FRAME);
            }
        }
        stream.join().unwrap_or_else(|_| Err(Error::new(Code::Internal, "Reading the model's answer failed.")))
    });
    Reply { text, finish }
}
