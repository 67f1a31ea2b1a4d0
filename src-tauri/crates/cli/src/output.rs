//! Results go to standard output, as text or JSON. Warnings go to standard error.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use lectern_types::{Code, Error, Result};
use serde::Serialize;
use serde_json::json;

/// In bytes: how much is written at a time.
const PIECE: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints a result: its JSON, or the text that `plain` makes, which gets a final line break unless it is empty.
    pub fn result(self, value: &impl Serialize, plain: impl FnOnce() -> String) -> Result<()> {
        self.deliver(value, plain).map(drop)
    }

    /// The same, and returns whether anyone was still reading.
    pub fn deliver(self, value: &impl Serialize, plain: impl FnOnce() -> String) -> Result<bool> {
        print(|out| {
            if self.json {
                serde_json::to_writer(&mut *out, value)?;
                return out.write_all(b"\n");
            }
            let text = plain();
            let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            write!(out, "{text}{end}")
        })
    }

    pub fn failure(self, error: &Error) {
        let mut error = error.clone();
        if let Some(next) = command_for(&error) {
            error.hint = format!("{} {next}", error.hint).trim_start().to_owned();
        }
        if self.json {
            _ = self.result(&json!({ "error": error }), String::new);
            return;
        }
        aside("error", &error.message);
        if !error.hint.is_empty() {
            aside("hint", &error.hint);
        }
    }
}

/// The core's hints suit the window too, so the command that takes the next step is added here.
fn command_for(error: &Error) -> Option<String> {
    Some(match (error.code, &error.host, &error.fingerprint) {
        (Code::HostNotAllowed, Some(host), _) => format!("Run: lectern host trust {host}"),
        (Code::HostKeyUnknown, Some(host), Some(key)) => {
            format!("If it is right, run: lectern host trust {host} --fingerprint {key}")
        }
        (Code::AuthFailed, Some(host), _) => format!("See: lectern key --help (SSH), lectern token add {host} (HTTPS)"),
        (Code::ModelAuthFailed, ..) => {
            "Give one with `--key` to `lectern provider add` or `edit`, or in LECTERN_API_KEY with `--base-url`."
                .to_owned()
        }
        (Code::PassphraseNeeded | Code::VaultLocked, ..) => {
            "A passphrase can be given in LECTERN_PASSPHRASE.".to_owned()
        }
        (Code::KeyPassphraseNeeded, ..) => "It can be given in LECTERN_KEY_PASSPHRASE.".to_owned(),
        (Code::VaultUnreadable, ..) => "To start over, run: lectern vault reset".to_owned(),
        (Code::TooLarge, ..) if error.hint.contains("raise") => "See: lectern limits".to_owned(),
        _ => return None,
    })
}

pub fn warning(text: &str) {
    aside("warning", text);
}

pub fn aside(kind: &str, text: &str) {
    _ = writeln!(io::stderr(), "{kind}: {}", inert(text));
}

/// Returns whether anyone is still reading. A reader that has seen enough, like `head`, is no failure.
pub fn write(text: &str) -> Result<bool> {
    print(|out| out.write_all(text.as_bytes()))
}

/// `write` must write whole characters at a time.
fn print(write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> Result<bool> {
    let out = io::stdout().lock();
    let mut out = Stdout { is_terminal: out.is_terminal(), buffer: BufWriter::with_capacity(PIECE, out) };
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::storage(cause, |cause| format!("Could not write the output: {cause}.")))
        }
        written => Ok(written.is_ok()),
    }
}

/// Standard output, which passes a result on in pieces and so never holds a copy of it.
struct Stdout {
    buffer: BufWriter<io::StdoutLock<'static>>,
    is_terminal: bool,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_terminal {
            return self.buffer.write(bytes);
        }
        let piece = bytes[..bytes.len().min(PIECE)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        // A line end of two characters stays in one piece.
        let piece = piece.strip_suffix('\r').filter(|rest| !rest.is_empty()).unwrap_or(piece);
        self.buffer.write_all(inert(piece).as_bytes()).map(|()| piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}

/// Text from a repository, a server or a model must not be able to command the terminal.
pub fn inert(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// Rows with their columns lined up.
pub fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = Vec::from_iter(rows);
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
