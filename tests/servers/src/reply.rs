//! What the model server answers to one request.

use serde::Deserialize;
use serde_json::json;

/// The answer when no reply is queued.
pub const DEFAULT_ANSWER: &str = "This is the test model's answer.";

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Reply {
    Text {
        text: String,
    },
    Held {
        first: String,
        rest: String,
    },
    Cut {
        text: String,
    },
    Status {
        status: u16,
        message: String,
    },
    Raw {
        status: u16,
        chunks: Vec<Vec<u8>>,
    },
    /// Not even a status line until the server is released, like a local model that is reading a long prompt.
    Silent,
}

impl Reply {
    /// Streamed word by word, with a stop reason and usage.
    pub fn text(text: &str) -> Self {
        Self::Text { text: text.to_owned() }
    }

    /// As [`Reply::text`], but waits after `first` until the server is released.
    pub fn held(first: &str, rest: &str) -> Self {
        Self::Held { first: first.to_owned(), rest: rest.to_owned() }
    }

    /// Streams the text and hangs up.
    pub fn cut(text: &str) -> Self {
        Self::Cut { text: text.to_owned() }
    }

    /// An error in OpenAI's format.
    pub fn status(status: u16, message: &str) -> Self {
        Self::Status { status, message: message.to_owned() }
    }

    /// Exactly these bytes, each piece in an HTTP chunk of its own.
    pub fn raw(status: u16, chunks: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        Self::Raw { status, chunks: chunks.into_iter().map(|chunk| chunk.as_ref().to_vec()).collect() }
    }
}

pub(crate) fn error_body(message: &str) -> String {
    json!({ "error": { "message": message, "type": "error", "param": null, "code": null } }).to_string()
}
