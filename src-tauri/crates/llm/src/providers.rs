//! What is fixed about each kind of provider.

use lectern_types::ProviderKind::{self, Anthropic, Compatible, Gemini, LmStudio, Ollama, OpenAi, OpenRouter};
use url::Url;

/// In the order that they are offered.
pub const KINDS: [ProviderKind; 7] = [Gemini, OpenAi, Anthropic, OpenRouter, Ollama, LmStudio, Compatible];

#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// The provider's name on the command line.
    pub word: &'static str,
    pub name: &'static str,
    /// The provider's own API. One that runs on the student's computer has none.
    pub address: Option<&'static str>,
    /// Where a key is made, for a provider that needs one.
    pub key_page: Option<&'static str>,
}

pub fn profile(kind: ProviderKind) -> Profile {
    let hosted = |word, name, address, keys| Profile { word, name, address: Some(address), key_page: Some(keys) };
    let own = |word, name| Profile { word, name, address: None, key_page: None };
    match kind {
        Gemini => hosted(
            "gemini",
            "Gemini",
            "https://generativelanguage.googleapis.com/v1beta",
            "https://aistudio.google.com/apikey",
        ),
        OpenAi => hosted("openai", "OpenAI", "https://api.openai.com/v1", "https://platform.openai.com/api-keys"),
        Anthropic => hosted(
            "anthropic",
            "Anthropic",
            "https://api.anthropic.com/v1",
            "https://platform.claude.com/settings/keys",
        ),
        OpenRouter => {
            hosted("openrouter", "OpenRouter", "https://openrouter.ai/api/v1", "https://openrouter.ai/settings/keys")
        }
        Ollama => own("ollama", "Ollama"),
        LmStudio => own("lmstudio", "LM Studio"),
        Compatible => own("compatible", "OpenAI-compatible"),
    }
}

/// The provider whose own API this address belongs to, by scheme, host and port.
pub fn owner_of(base_url: &str) -> Option<ProviderKind> {
    let origin = |address: &str| Url::parse(address.trim()).ok().map(|url| url.origin());
    let wanted = origin(base_url)?;
    KINDS.into_iter().find(|&kind| profile(kind).address.and_then(origin).as_ref() == Some(&wanted))
}
