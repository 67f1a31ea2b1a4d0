//! The log: what helps to mend a bug, in a file that a student can attach to a report unread.
//!
//! So an event's fields are codes, counts, ids, hosts and times. None is a secret, a message, an answer or a file's
//! text, and since an error's words may quote any of those, an error goes in through [`Cause`].

mod file;
mod wording;

use std::path::PathBuf;
use std::time::Instant;
use std::{env, fmt, panic, process};

use jiff::Timestamp;
use lectern_git::RepoAddress;
use lectern_library::{Pull, PullOutcome};
use lectern_types::{Code, Result};
use tracing::{Event, Level, Subscriber, error, info, warn};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::registry::LookupSpan;

use self::file::LogFile;
pub use self::wording::Cause;
use self::wording::{frames, unquoted};
use crate::Environment;

pub fn path(environment: &Environment) -> PathBuf {
    environment.home.join("lectern.log")
}

/// Logs this process's events and panics from now on, as those of `host`. If that cannot be done, they go unlogged.
pub fn start(environment: &Environment, host: &'static str, task: Option<&str>) {
    if environment.make_home().is_err() {
        return;
    }
    let file = LogFile { path: path(environment) };
    let lines = tracing_subscriber::fmt::layer()
        .log_internal_errors(false)
        .event_format(Line { host })
        .with_writer(move || file.clone());
    // Nobody has checked what the libraries' events hold.
    let own = Targets::new().with_target("lectern", Level::INFO);
    if tracing::subscriber::set_global_default(tracing_subscriber::registry().with(lines).with(own)).is_ok() {
        log_panics();
        info!(version = env!("CARGO_PKG_VERSION"), os = env::consts::OS, arch = env::consts::ARCH, task, "started");
    }
}

fn log_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // A message that is put together as it happens may quote anything. The place in the source tells as much.
        let fixed_words = panic.payload().downcast_ref::<&str>().copied();
        error!(at = panic.location().map(tracing::field::display), cause = fixed_words, "panic");
        report(panic);
    }));
}

/// An error that the window's page threw, and nothing handled.
pub fn page_error(message: &str, stack: &str) {
    error!(cause = unquoted(message), at = frames(stack), "page error");
}

/// Runs a pull, and logs how it went. Of the address only the host is told: a repository's name may be private.
pub(crate) fn pull(pull: &Pull<'_>, automatic: bool, run: impl FnOnce() -> Result<PullOutcome>) -> Result<PullOutcome> {
    let (from, ssh) = match pull.source {
        RepoAddress::Remote(remote) => (remote.endpoint().to_string(), remote.is_ssh()),
        RepoAddress::Folder(_) => ("a folder".to_owned(), false),
    };
    let began = Instant::now();
    let pulled = run();
    let ms = began.elapsed().as_millis();
    match &pulled {
        Ok(outcome) => info!(repo = %pull.repo, from, ssh, automatic, ms, changed = outcome.changed.len(), "pulled"),
        Err(error) => warn!(repo = %pull.repo, from, ssh, automatic, ms, error = %Cause(error), "could not pull"),
    }
    pulled
}

pub trait OrLog {
    /// For work that nobody waits for, and whose failure nobody is shown. `doing` completes "could not …".
    fn or_log(self, doing: &'static str);
}

impl<T> OrLog for Result<T> {
    fn or_log(self, doing: &'static str) {
        if let Some(error) = self.err().filter(|error| error.code != Code::Cancelled) {
            warn!(error = %Cause(&error), "could not {doing}");
        }
    }
}

/// `2026-02-01T10:00:00.000Z WARN  window[412] could not pull error=timeout`
struct Line {
    host: &'static str,
}

impl<S, F> FormatEvent<S, F> for Line
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    F: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(&self, context: &FmtContext<'_, S, F>, mut line: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        let level = event.metadata().level().as_str();
        write!(line, "{:.3} {level:5} {}[{}] ", Timestamp::now(), self.host, process::id())?;
        context.format_fields(line.by_ref(), event)?;
        writeln!(line)
    }
}
