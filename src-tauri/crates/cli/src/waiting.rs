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
    unlocking(app, || watching(&work))
}

/// The progress bar is drawn on a terminal only.
fn watching<T>(work: impl FnOnce(Watch<'_>) -> T) -> T {
    let style = ProgressStyle::with_template("{prefix:10} {bar:24} {msg}");
    let bar = ProgressBar::new(1).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut progress = |now: Progress| {
        bar.set_prefix(match now.phase {
            PullPhase::Connecting => "Connecting",
            PullPhase::Receiving => "Receiving",
            PullPhase::Resolving => "Resolving",
            PullPhase::Reading => "Reading",
        });
        if now.total > 0 {
            bar.set_length(now.total as u64);
            bar.set_position(now.done as u64);
            bar.set_message(format!("{}/{} objects, {}", now.done, now.total, HumanBytes(now.bytes as u64)));
        }
    };
    let result = work(Watch { cancel: &INTERRUPT, progress: &mut progress });
    bar.finish_and_clear();
    result
}
