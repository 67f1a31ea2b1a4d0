//! The child process: one thread reads the document while another watches what that costs.
//!
//! The child keeps its own limits because the systems' differ (macOS enforces none on memory), and so that it ends
//! even if its parent has gone.

use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use cpu_time::ProcessTime;
use lectern_types::{Format, Unsendable};
use memory_stats::memory_stats;

use super::limits::{self, Limits};
use super::{DOCUMENTS, FLAG, greeting};

const WATCH_EVERY: Duration = Duration::from_millis(10);
/// The same everywhere, so that a deeply nested document has the same fate on every system.
const STACK: usize = 16 << 20;

/// Does the child's work, if this process was started as one. Return from `main` at once: a thread may still be at it.
pub fn serve_extraction() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let name = arguments.next()?;
    let (format, _) = DOCUMENTS.into_iter().find(|(_, known)| name == *known)?;
    Some(serve(format).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn serve(format: Format) -> io::Result<()> {
    let mut document = Vec::new();
    io::stdin().read_to_end(&mut document)?;
    say(greeting().as_bytes())?;
    say(&postcard::to_allocvec(&read_within_limits(format, document)?).map_err(|_| io::ErrorKind::InvalidData)?)
}

fn say(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(bytes)?;
    output.flush()
}

fn read_within_limits(format: Format, document: Vec<u8>) -> io::Result<Result<String, Unsendable>> {
    let limits = Limits::of(&document);
    let started = ProcessTime::try_now()?;
    let (done, finished) = mpsc::channel();
    thread::Builder::new().stack_size(STACK).spawn(move || done.send(lectern_text::file_text(format, &document)))?;
    loop {
        match finished.recv_timeout(WATCH_EVERY) {
            Ok(Ok(text)) if text.len() > limits::TEXT => break,
            Ok(outcome) => return Ok(outcome),
            // The reader has panicked.
            Err(RecvTimeoutError::Disconnected) => return Ok(Err(Unsendable::Broken)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let memory = memory_stats().map_or(0, |used| used.physical_mem);
        if started.try_elapsed()? > limits.processor || memory > limits.memory {
            break;
        }
    }
    Ok(Err(Unsendable::TooDemanding))
}
