use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A model on an OpenAI-compatible server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ModelSettings {
    /// The address before `/chat/completions`, such as `http://localhost:8080/v1`.
    pub base_url: String,
    pub model: String,
    /// The context window, in the model's own tokens.
    pub window: usize,
}

/// The tokens of one request, as the server counted them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ReportedUsage {
    pub prompt_tokens: usize,
    pub answer_tokens: usize,
}
