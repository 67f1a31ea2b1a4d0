//! Cuts a stream of bytes into JSON events.
//!
//! Server-sent events and Ollama's lines of JSON are read alike, and so is an answer or an error sent as plain JSON in
//! place of a stream: an event is whole when the lines so far parse.

use lectern_types::Result;
use serde_json::Value;

use crate::failure::Failures;
use crate::limits::{Limit, values_spelled};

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
    pub fn read(&mut self, bytes: &[u8], failures: &Failures<'_>) -> impl Iterator<Item = Result<Value>> {
        let pieces = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        pieces.filter_map(move |piece| self.take(piece, failures).transpose())
    }

    fn take(&mut self, piece: &[u8], failures: &Failures<'_>) -> Result<Option<Value>> {
        self.line.extend(piece);
        Limit::Event.check(self.line.len() + self.parsed)?;
        if !matches!(piece.last(), Some(b'\n' | b'\r')) {
            return Ok(None);
        }
        let event = self.end_line(failures);
        self.line.clear();
        event
    }

    fn end_line(&mut self, failures: &Failures<'_>) -> Result<Option<Value>> {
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
        Limit::Values.check(values_spelled(&self.data))?;
        let event = match serde_json::from_str(&self.data) {
            Err(cause) if cause.is_eof() => return Ok(None),
            parsed => parsed.map_err(|_| failures.not_a_model_server())?,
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
