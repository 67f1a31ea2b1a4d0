//! How a model's tokens compare with the o200k tokens that Lectern counts.

use tiktoken_rs::tokenizer::{Tokenizer, get_tokenizer};

// Each is a little above the ratio reported for source code, so that a prompt that fits by the estimate really fits.
const LLAMA_3: f64 = 1.05;
const CLAUDE: f64 = 1.6;
/// Gemini's ratio, which is also the guess for a model we do not know.
const OTHER: f64 = 1.3;

/// The model's tokens for each o200k token. Only 1.0 is exact; the others are estimates.
pub fn token_factor(model: &str) -> f64 {
    let model = model.trim().to_lowercase();
    match get_tokenizer(model.strip_prefix("openai/").unwrap_or(&model)) {
        Some(Tokenizer::O200kBase | Tokenizer::O200kHarmony) => 1.0,
        _ if model.contains("claude") => CLAUDE,
        _ if is_llama_3(&model) => LLAMA_3,
        _ => OTHER,
    }
}

/// `llama3.2` and `Meta-Llama-3-8B` are, but `codellama-34b` is a size.
fn is_llama_3(model: &str) -> bool {
    model.split("llama").skip(1).any(|after| {
        let version = after.trim_start_matches(['-', '_', ' ']).strip_prefix('3');
        version.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    })
}
