//! Turning a file into text. PDF and Office files and large notebooks are read in a child process, so that none can
//! hang or crash the app.

mod child;
mod limits;

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Output, Stdio};
use std::sync::mpsc;
use std::thread;

use lectern_types::{Format, Unsendable};

pub use self::child::serve_extraction;
use self::limits::Limits;

/// The child's first argument. The second is one of the names in [`DOCUMENTS`], and the file is its standard input.
const FLAG: &str = "--read-document";
const DOCUMENTS: [(Format, &str); 5] = [
    (Format::Pdf, "pdf"),
    (Format::Word, "word"),
    (Format::Slides, "slides"),
    (Format::Workbook, "workbook"),
    (Format::Notebook, "notebook"),
];
/// In bytes. Parsed, a notebook can take 150 times its size, which up to here is not worth a process.
const SMALL_NOTEBOOK: usize = 1_000_000;
/// What Rust writes before it aborts a process that the system gives no more memory.
const OUT_OF_MEMORY: &str = "memory allocation of ";
const LONGEST_COMPLAINT: u64 = 4096;

/// `program` is one whose `main` begins with [`serve_extraction`]. Whatever is the computer's fault rather than the
/// file's is `Unreadable`, the one reason that is not cached.
pub(crate) fn text(program: &Path, format: Format, bytes: &[u8]) -> Result<String, Unsendable> {
    let is_small = format == Format::Notebook && bytes.len() <= SMALL_NOTEBOOK;
    let Some((_, name)) = DOCUMENTS.iter().find(|(document, _)| *document == format && !is_small) else {
        return lectern_text::file_text(format, bytes);
    };
    let Output { status, stdout, stderr } = run(program, name, bytes).ok_or(Unsendable::Unreadable)?;
    match stdout.strip_prefix(greeting().as_bytes()) {
        Some(reply) if status.success() => postcard::from_bytes(reply).unwrap_or(Err(Unsendable::Unreadable)),
        Some(_) if String::from_utf8_lossy(&stderr).contains(OUT_OF_MEMORY) => Err(Unsendable::TooDemanding),
        Some(_) if has_crashed(status) => Err(Unsendable::Broken),
        _ => Err(Unsendable::Unreadable),
    }
}

/// `None` if the child could not be started, or was not done in time.
fn run(program: &Path, format: &str, bytes: &[u8]) -> Option<Output> {
    let mut command = Command::new(program);
    command.args([FLAG, format]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let mut child = command.spawn().ok()?;
    let mut input = child.stdin.take()?;
    let output = child.stdout.take()?;
    let errors = child.stderr.take()?;
    let (done, finished) = mpsc::channel();
    let exchange = move || {
        // A child that stops reading has failed, and its status says how.
        let _ = input.write_all(bytes);
        drop(input);
        let mut received = Vec::new();
        let _ = output.take(limits::TEXT as u64 + 1024).read_to_end(&mut received);
        done.send(received).ok()
    };
    thread::scope(|scope| {
        let listener = thread::Builder::new().spawn_scoped(scope, move || complaint(errors));
        let started = thread::Builder::new().spawn_scoped(scope, exchange);
        let received = started.ok().and_then(|_| finished.recv_timeout(Limits::of(bytes).wall_clock).ok());
        if received.is_none() {
            let _ = child.kill();
        }
        let status = child.wait().ok()?;
        let stderr = listener.ok().and_then(|listener| listener.join().ok()).unwrap_or_default();
        Some(Output { status, stdout: received?, stderr })
    })
}

/// The child writes this before it starts, and then its result in postcard. After an upgrade, the program on disk may
/// be of another version.
fn greeting() -> String {
    format!("lectern-text {}\n", lectern_text::VERSION)
}

/// The start of the child's standard error. Reads on to the end, so that the child never waits on a full pipe.
fn complaint(mut errors: impl Read) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = errors.by_ref().take(LONGEST_COMPLAINT).read_to_end(&mut start);
    let _ = io::copy(&mut errors, &mut io::sink());
    start
}

/// Whether the child crashed, and was not killed by Ctrl-C, a shutdown or the out-of-memory killer.
#[cfg(unix)]
fn has_crashed(status: ExitStatus) -> bool {
    const SIGILL: i32 = 4;
    const SIGTRAP: i32 = 5;
    const SIGABRT: i32 = 6;
    const SIGBUS: i32 = if cfg!(target_os = "linux") { 7 } else { 10 };
    const SIGSEGV: i32 = 11;
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    matches!(signal, Some(SIGILL | SIGTRAP | SIGABRT | SIGBUS | SIGSEGV))
}

#[cfg(windows)]
fn has_crashed(status: ExitStatus) -> bool {
    const ACCESS_VIOLATION: u32 = 0xc000_0005;
    const STACK_OVERFLOW: u32 = 0xc000_00fd;
    const FAIL_FAST: u32 = 0xc000_0409;
    matches!(status.code().map(i32::cast_unsigned), Some(ACCESS_VIOLATION | STACK_OVERFLOW | FAIL_FAST))
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// What comes of a PDF when the child is this shell script.
    fn read_by(script: &str) -> Result<String, Unsendable> {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("child");
        // Written by another process: a file that a thread of this one has had open may be too busy to run.
        let write = ["-c", r#"printf '#!/bin/sh\nulimit -c 0\n%s\n' "$1" > "$0""#];
        assert!(Command::new("sh").args(write).arg(&program).arg(script).status().unwrap().success());
        std::fs::set_permissions(&program, PermissionsExt::from_mode(0o700)).unwrap();
        text(&program, Format::Pdf, &vec![0; 1 << 20])
    }

    fn after_greeting(script: &str) -> Result<String, Unsendable> {
        read_by(&format!("printf '{}'; {script}", greeting()))
    }

    #[test]
    fn a_reply_is_the_text_or_the_reason() {
        assert_eq!(after_greeting(r"printf '\000\010Quorums\n'").as_deref(), Ok("Quorums\n"));
        assert_eq!(after_greeting(r"printf '\001\010'"), Err(Unsendable::Scanned));
    }

    #[test]
    fn a_crash_is_the_documents_fault() {
        assert_eq!(after_greeting("kill -SEGV $$"), Err(Unsendable::Broken));
        assert_eq!(after_greeting("kill -ABRT $$"), Err(Unsendable::Broken));
    }

    #[test]
    fn a_child_that_is_refused_memory_is_not_blamed_on_a_broken_document() {
        let script = "echo 'memory allocation of 1073741824 bytes failed' >&2; kill -ABRT $$";
        assert_eq!(after_greeting(script), Err(Unsendable::TooDemanding));
    }

    #[test]
    fn a_child_that_is_ended_from_outside_leaves_no_verdict() {
        assert_eq!(after_greeting(r"printf '\000\010Quor'; kill -KILL $$"), Err(Unsendable::Unreadable));
        assert_eq!(after_greeting("kill -TERM $$"), Err(Unsendable::Unreadable));
    }

    #[test]
    fn a_missing_or_different_program_leaves_no_verdict() {
        assert_eq!(text(Path::new(""), Format::Word, b"PK"), Err(Unsendable::Unreadable));
        assert_eq!(read_by("kill -ABRT $$"), Err(Unsendable::Unreadable));
        assert_eq!(read_by(r"printf 'lectern-text 1\n\000\003old'"), Err(Unsendable::Unreadable));
    }

    #[test]
    fn plain_files_need_no_child() {
        assert_eq!(text(Path::new(""), Format::Plain, b"hi").as_deref(), Ok("hi\n"));
    }
}
