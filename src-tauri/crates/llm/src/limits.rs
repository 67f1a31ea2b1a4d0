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
    pub fn check(self, count: usize) -> Result<()> {
        let (what, most) = match self {
            Self::Reply => ("The server's reply", 32 * MB),
            Self::Pages => ("The server's reply", 50),
            Self::Complaint => ("The server's reply", MB),
            Self::Event => ("One piece of the answer", 8 * MB),
            Self::Stream => ("The answer's stream", 128 * MB),
            Self::Answer => ("The answer", 4 * MB),
            Self::Calls => ("The answer", 256),
            Self::Values => ("The server's reply", 500_000),
        };
        if count <= most {
            return Ok(());
        }
        let limit = match self {
            Self::Pages => format!("{most} pages"),
            Self::Calls => format!("{most} tool calls"),
            Self::Values => format!("{} JSON values", grouped(most)),
            _ => format!("{} MB", most / MB),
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
