//! Long work in a terminal: a progress bar, and Ctrl-C.

use std::sync::LazyLock;

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use lectern_app::{App, Watch};
use lectern_types::{Cancel, Progress, PullPhase, Result};

use crate::asking::unlocking;

/// The first Ctrl-C asks the work to stop and tidy up; a second ends the process.
pub static INTERRUPT: LazyLock<Cancel> = LazyLock::new(|| {
    // Without the handler, Ctrl-C simply ends the process.
    _ = ctrlc::set_handler(|| if INTERRUPT.is_cancelled() { std::process::exit(130) } else { INTERRUPT.cancel() });
    Cancel::default()
});

/// Runs a pull, with the vault's passphrase asked for if it needs that.
pub fn pulling<T>(app: &App, work: impl Fn(Watch<'_>) -> Result<T>) -> Result<T> {
    unlocking(app, || with_bar(|bar| bar.watching(&work)))
}

/// It is drawn on a terminal only.
pub struct Bar(ProgressBar);

impl Bar {
    /// Shows the progress of the pulls that `work` makes.
    pub fn watching<T>(&self, work: impl FnOnce(Watch<'_>) -> T) -> T {
        let progress = |Progress { phase, done, total, bytes }| {
            let verb = match phase {
                PullPhase::Connecting => "Connecting",
                PullPhase::Receiving => "Receiving",
                PullPhase::Resolving => "Resolving",
                PullPhase::Reading => "Reading",
            };
            self.show(verb, done, total, format!("{done}/{total} objects, {}", HumanBytes(bytes as u64)));
        };
        work(Watch { cancel: INTERRUPT.clone(), progress: &progress })
    }

    pub fn hidden_during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.suspend(work)
    }

    /// A total of 0 is unknown.
    pub fn show(&self, verb: &'static str, done: usize, total: usize, detail: String) {
        self.0.set_prefix(verb);
        if total > 0 {
            self.0.set_length(total as u64);
            self.0.set_position(done as u64);
            self.0.set_message(detail);
        }
    }
}

pub fn with_bar<T>(work: impl FnOnce(&Bar) -> T) -> T {
    let style = ProgressStyle::with_template("{prefix:10} {bar:24} {msg}");
    let bar = Bar(ProgressBar::new(1).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())));
    let result = work(&bar);
    bar.0.finish_and_clear();
    result
}
