//! A call to a locked keyring blocks until its prompt is answered, and cannot be interrupted. So each runs on a thread
//! that its caller can abandon, and one at a time, so that the student sees one prompt.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, SendError};
use std::thread;
use std::time::{Duration, Instant};

use lectern_types::{Cancel, Code, Error};
use parking_lot::{Condvar, Mutex};

use super::Failure;

/// How often a waiting caller looks at its [`Cancel`].
const POLL: Duration = Duration::from_millis(50);

type Outcome<T> = Result<T, Failure>;

pub(super) struct Queue {
    timeout: Duration,
    busy: Mutex<bool>,
    freed: Condvar,
    refusals: AtomicU64,
}

/// The right to call the keyring. It passes to the call's thread, as the prompt outlasts a caller that gives up.
struct Turn(&'static Queue);

impl Drop for Turn {
    fn drop(&mut self) {
        *self.0.busy.lock() = false;
        self.0.freed.notify_all();
    }
}

impl Queue {
    /// A caller waits at most `timeout`, for its turn and its answer together.
    pub const fn new(timeout: Duration) -> Self {
        Self { timeout, busy: Mutex::new(false), freed: Condvar::new(), refusals: AtomicU64::new(0) }
    }

    pub fn call<T: Send + 'static>(
        &'static self,
        cancel: &Cancel,
        call: impl FnOnce() -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        self.call_or_undo(cancel, call, drop)
    }

    /// Hands the result to `undo` if the call succeeds after the caller has gone.
    pub fn call_or_undo<T: Send + 'static>(
        &'static self,
        cancel: &Cancel,
        call: impl FnOnce() -> Outcome<T> + Send + 'static,
        undo: impl FnOnce(T) + Send + 'static,
    ) -> Outcome<T> {
        let deadline = Instant::now() + self.timeout;
        let keep_waiting = || {
            cancel.check().map_err(Failure::Stopped)?;
            if Instant::now() < deadline { Ok(()) } else { Err(Failure::Unanswered) }
        };
        let turn = self.take_turn(keep_waiting)?;

        // With no buffer, the outcome reaches either the caller or `undo`.
        let (sender, receiver) = mpsc::sync_channel(0);
        let run = move || {
            let outcome = call();
            if matches!(outcome, Err(Failure::Refused)) {
                self.refusals.fetch_add(1, Ordering::Relaxed);
            }
            if let Err(SendError(Ok(unclaimed))) = sender.send(outcome) {
                undo(unclaimed);
            }
            drop(turn);
        };
        thread::Builder::new().name("keyring".into()).spawn(run).map_err(|cause| {
            Failure::Stopped(Error::new(Code::Internal, format!("Could not ask the system keyring: {cause}.")))
        })?;

        loop {
            match receiver.recv_timeout(POLL) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) => keep_waiting()?,
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::Unavailable),
            }
        }
    }

    fn take_turn(&'static self, keep_waiting: impl Fn() -> Outcome<()>) -> Outcome<Turn> {
        let refusals = self.refusals.load(Ordering::Relaxed);
        let mut busy = self.busy.lock();
        loop {
            keep_waiting()?;
            // Dismissing a prompt answers everyone who was waiting behind it.
            if self.refusals.load(Ordering::Relaxed) != refusals {
                return Err(Failure::Refused);
            }
            if !*busy {
                *busy = true;
                return Ok(Turn(self));
            }
            self.freed.wait_for(&mut busy, POLL);
        }
    }
}

#[cfg(test)]
mod tests;
