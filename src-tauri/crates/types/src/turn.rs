use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A message in the composer, with the student's rulings on its broken mentions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Draft {
    pub text: String,
    /// Mentions, as typed, whose files go in although the filter hides them.
    pub include_once: Vec<String>,
    /// Mentions, as typed, that are sent as plain words.
    pub as_text: Vec<String>,
}

impl From<&str> for Draft {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

/// A piece of a model's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Part {
    Text { text: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum TurnStatus {
    Streaming,
    Done,
    /// The model ran out of room before it finished.
    CutOff,
    Stopped,
    Failed,
    /// The app closed while the answer was arriving.
    Interrupted,
}
