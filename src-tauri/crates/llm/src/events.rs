//! Cuts a stream of bytes into JSON events.
//!
//! Server-sent events and Ollama's lines of JSON are read alike, and so is an answer or an error sent as plain JSON in
//! place of a stream: an event is whole when the lines so far parse.

use lectern_types::Error;
use serde_json::Value;

use crate::limits::{Limit, values_spelled};

/// Why a stream can be read no further.
pub(crate) enum Unread {
    /// What came is no stream of events.
    Garbled,
    TooLarge(Error),
}

#[derive(Default)]
pub(crate) struct Events {
    line: Vec<u8>,
    /// The lines of an event that is not whole yet.
    data: String,
    /// The bytes parsed so far for this event. Each new line parses the earlier ones again.
    parsed: usize,
}

impl Events {
    /// The events that these bytes complete. A line break ends the stream's last line.
    pub fn read(&mut self, bytes: &[u8]) -> impl Iterator<Item = Result<Value, Unread>> {
        let pieces = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        pieces.filter_map(move |piece| self.take(piece).transpose())
    }

    fn take(&mut self, piece: &[u8]) -> Result<Option<Value>, Unread> {
        self.line.extend(piece);
        Limit::Event.check(self.line.len() + self.parsed).map_err(Unread::TooLarge)?;
        if !matches!(piece.last(), Some(b'\n' | b'\r')) {
            return Ok(None);
        }
        let event = self.end_line();
        self.line.clear();
        event
    }

    fn end_line(&mut self) -> Result<Option<Value>, Unread> {
        let line = String::from_utf8_lossy(&self.line);
        // JSON that is laid out for people ends on a line that is not indented, so it is parsed only there.
        if !self.data.is_empty() && line.starts_with([' ', '\t']) {
            self.data += line.trim();
            self.parsed += line.len();
            return Ok(None);
        }
        let line = line.trim_start_matches('\u{feff}').trim();
        let data = match line.split_once(':') {
            Some(("data", data)) => data.trim_start(),
            // Older llama.cpp servers give an error a field of its own.
            Some(("error", error)) => return Ok(Some(serde_json::json!({ "error": parsed_or_text(error) }))),
            Some(("" | "event" | "id" | "retry", _)) => return Ok(None),
            _ => line,
        };
        if data.is_empty() || data == "[DONE]" {
            return Ok(None);
        }
        self.data += data;
        self.parsed += self.data.len();
        Limit::Values.check(values_spelled(&self.data)).map_err(Unread::TooLarge)?;
        let event = match serde_json::from_str(&self.data) {
            Err(cause) if cause.is_eof() => return Ok(None),
            parsed => parsed.map_err(|_| Unread::Garbled)?,
        };
        self.data.clear();
        self.parsed = 0;
        Ok(Some(event))
    }
}

pub(crate) fn parsed_or_text(text: &str) -> Value {
    let parsed = Limit::Values.check(values_spelled(text)).ok().and_then(|()| serde_json::from_str(text).ok());
    parsed.unwrap_or_else(|| text.trim().into())
}
