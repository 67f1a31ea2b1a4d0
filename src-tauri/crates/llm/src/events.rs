//! Cuts a stream of bytes into JSON events.
//!
//! Server-sent events and Ollama's lines of JSON are read alike, and so is an error sent as plain JSON in place of a
//! stream: an event is whole when the lines so far parse.

use serde_json::Value;

/// No event comes near this. It bounds what a server that never ends one can cost.
const LARGEST_EVENT: usize = 32 << 20;

/// What came is no stream of events.
pub(crate) struct Garbled;

#[derive(Default)]
pub(crate) struct Events {
    line: Vec<u8>,
    /// The lines of an event that is not whole yet.
    data: String,
}

impl Events {
    /// The events that these bytes complete. A line break ends the stream's last line.
    pub fn read(&mut self, bytes: &[u8]) -> Vec<Result<Value, Garbled>> {
        let mut events = Vec::new();
        for piece in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            self.line.extend(piece);
            if self.line.len() + self.data.len() > LARGEST_EVENT {
                events.push(Err(Garbled));
                break;
            }
            if matches!(piece.last(), Some(b'\n' | b'\r')) {
                events.extend(self.end_line());
                self.line.clear();
            }
        }
        events
    }

    fn end_line(&mut self) -> Option<Result<Value, Garbled>> {
        let line = String::from_utf8_lossy(&self.line);
        let line = line.trim_start_matches('\u{feff}').trim();
        let data = match line.split_once(':') {
            Some(("data", data)) => data.trim_start(),
            // Older llama.cpp servers give an error a field of its own.
            Some(("error", error)) => return Some(Ok(serde_json::json!({ "error": parsed_or_text(error) }))),
            Some(("" | "event" | "id" | "retry", _)) => return None,
            _ => line,
        };
        if data.is_empty() || data == "[DONE]" {
            return None;
        }
        self.data += data;
        let event = match serde_json::from_str(&self.data) {
            Err(cause) if cause.is_eof() => return None,
            parsed => parsed.map_err(|_| Garbled),
        };
        self.data.clear();
        Some(event)
    }
}

pub(crate) fn parsed_or_text(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.trim().into())
}
