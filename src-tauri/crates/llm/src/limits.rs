//! How much a server may send. No model comes near these; they bound what a faulty server can cost.

use lectern_types::{Code, Error, Result, grouped};
use serde_json::Value;

const MB: usize = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Limit {
    /// A reply that is read whole, with all its pages. OpenRouter's list of models is the largest, at about a megabyte.
    Reply,
    Pages,
    /// The body of a reply that has an error status.
    Complaint,
    Event,
    /// All the events of one answer. Each token comes wrapped in some hundred bytes.
    Stream,
    /// The text, with the arguments of its calls: about a million tokens.
    Answer,
    Calls,
    /// JSON values in one event or reply, or kept from one stream. Parsed, one takes up to 400 bytes.
    Values,
}

impl Limit {
    fn most(self) -> usize {
        match self {
            Self::Reply => 32 * MB,
            Self::Pages => 50,
            Self::Complaint => MB,
            Self::Event => 8 * MB,
            Self::Stream => 128 * MB,
            Self::Answer => 4 * MB,
            Self::Calls => 256,
            Self::Values => 500_000,
        }
    }

    pub fn check(self, count: usize) -> Result<()> {
        if count <= self.most() {
            return Ok(());
        }
        let megabytes = format!("{} MB", self.most() / MB);
        let (what, limit) = match self {
            Self::Reply | Self::Complaint => ("The server's reply", megabytes),
            Self::Pages => ("The server's reply", format!("{} pages", self.most())),
            Self::Event => ("One piece of the answer", megabytes),
            Self::Stream => ("The answer's stream", megabytes),
            Self::Answer => ("The answer", megabytes),
            Self::Calls => ("The answer", format!("{} tool calls", self.most())),
            Self::Values => ("The server's reply", format!("{} JSON values", grouped(self.most()))),
        };
        Err(Error::new(Code::TooLarge, format!("{what} is over the limit of {limit}."))
            .hint("The model or its server may be stuck in a loop. Try again, or use another model."))
    }
}

/// An upper bound on the number of JSON values in a text.
pub(crate) fn values_spelled(text: &str) -> usize {
    1 + text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count()
}

pub(crate) fn values_held(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(values_held).sum(),
        Value::Object(fields) => fields.values().map(values_held).sum(),
        _ => 0,
    }
}
