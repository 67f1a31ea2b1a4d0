//! Runs each step of a fetch on a thread that can be abandoned on a cancel or a timeout.
//!
//! Neither the system's resolver nor a libgit2 that waits on a socket can be interrupted, so the only way to stop at
//! once is to stop waiting for them.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use lectern_types::{Cancel, Code, Error, Progress, PullPhase, Result};

use super::Request;
use crate::failure;

/// How often a cancel is checked for, and progress reported.
const TICK: Duration = Duration::from_millis(25);

pub(crate) struct Watch<'a> {
    request: &'a Request<'a>,
    cancel: &'a Cancel,
    on_progress: &'a mut dyn FnMut(Progress),
    latest: Progress,
    shown: Option<Progress>,
}

/// How a step reports to its [`Watch`]. Each method returns false once the step has been abandoned.
pub(crate) struct Reporter(Sender<Option<Progress>>);

impl Reporter {
    pub fn progress(&self, progress: Progress) -> bool {
        self.0.send(Some(progress)).is_ok()
    }

    /// Reports that the server is still there.
    pub fn alive(&self) -> bool {
        self.0.send(None).is_ok()
    }
}

impl<'a> Watch<'a> {
    pub fn new(request: &'a Request<'a>, cancel: &'a Cancel, on_progress: &'a mut dyn FnMut(Progress)) -> Self {
        Self { request, cancel, on_progress, latest: Progress::default(), shown: None }
    }

    /// How long the other side may stay silent.
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.request.limits.stall_seconds.into())
    }

    pub fn enter(&mut self, phase: PullPhase) {
        self.latest = Progress { phase, done: 0, total: 0, bytes: self.latest.bytes };
        self.show();
    }

    /// Runs a step that times out when it reports nothing for too long.
    pub fn over_network<T: Send + 'static>(
        &mut self,
        step: impl FnOnce(&Reporter) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(self.timeout(), step)
    }

    pub fn on_disk<T: Send + 'static>(&mut self, step: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        self.run(Duration::MAX, |_| step())
    }

    pub fn run<T: Send + 'static>(
        &mut self,
        timeout: Duration,
        step: impl FnOnce(&Reporter) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.cancel.check()?;
        let (sender, reports) = mpsc::channel();
        let worker = thread::Builder::new()
            .name("fetch".to_owned())
            .spawn(move || step(&Reporter(sender)))
            .map_err(|cause| Error::new(Code::Internal, format!("Could not start the pull: {cause}.")))?;

        let (mut heard_at, mut shown_at) = (Instant::now(), Instant::now());
        loop {
            match reports.recv_timeout(TICK) {
                Ok(report) => {
                    heard_at = Instant::now();
                    self.note(report.unwrap_or(self.latest));
                }
                Err(RecvTimeoutError::Timeout) if heard_at.elapsed() < timeout => {}
                Err(RecvTimeoutError::Timeout) => {
                    return Err(failure::stalled(self.request.remote, &self.request.limits));
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if shown_at.elapsed() >= TICK {
                shown_at = Instant::now();
                self.show();
            }
            self.cancel.check()?;
        }
        self.show();
        self.cancel.check()?;
        worker.join().unwrap_or_else(|_| Err(Error::new(Code::Internal, "The pull stopped on a fault in Lectern.")))
    }

    /// Records progress. The last value of each phase is always reported, however short the phase was.
    fn note(&mut self, progress: Progress) {
        if progress.phase != self.latest.phase {
            self.show();
        }
        self.latest = progress;
    }

    fn show(&mut self) {
        if self.shown.replace(self.latest) != Some(self.latest) {
            (self.on_progress)(self.latest);
        }
    }
}
