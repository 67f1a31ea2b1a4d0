//! The models that a server offers, and what it says of each.

mod hosted;
mod own;

use std::collections::HashSet;
use std::time::Duration;

use lectern_types::{Cancel, Prices, ProviderKind, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::endpoint::Server;
use crate::http::Http;

const READ_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// What a request calls it.
    pub name: String,
    pub facts: Facts,
}

/// Each is absent where the provider does not say. They are stored, so a field keeps its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    pub label: Option<String>,
    /// The window that a request gets.
    pub window: Option<usize>,
    /// The most that a model on the student's own computer could be loaded with.
    pub largest_window: Option<usize>,
    pub longest_answer: Option<usize>,
    pub takes_tools: Option<bool>,
    pub prices: Option<Prices>,
    /// The server only passes requests on, as Ollama does to its cloud.
    pub is_relayed: bool,
}

/// The models that can hold a conversation, in the provider's order. It proves the address and the key, and spends no
/// quota.
pub fn list(server: &Server, cancel: &Cancel) -> Result<Vec<Listed>> {
    let http = Http::new(server, None, READ_TIMEOUT, cancel)?;
    let mut models = match server.kind {
        ProviderKind::Gemini => hosted::gemini(&http),
        ProviderKind::OpenAi => hosted::openai(&http),
        ProviderKind::Anthropic => hosted::anthropic(&http),
        ProviderKind::OpenRouter => hosted::openrouter(&http),
        ProviderKind::Ollama => own::ollama(&http),
        ProviderKind::LmStudio => own::lm_studio(&http),
        ProviderKind::Compatible => own::compatible(&http),
    }?;
    let mut seen = HashSet::new();
    models.retain(|model| !model.name.is_empty() && seen.insert(model.name.clone()));
    Ok(models)
}

/// The list that a reply must have, to be a list of models at all.
fn entries<'a>(http: &Http<'_>, list: &'a Value) -> Result<&'a [Value]> {
    list.as_array().map(Vec::as_slice).ok_or_else(|| http.failures.not_a_model_server())
}

/// Servers write null or 0 for a size that they do not know.
fn size(field: &Value) -> Option<usize> {
    usize::try_from(field.as_u64()?).ok().filter(|&size| size > 0)
}

fn label(field: &Value) -> Option<String> {
    field.as_str().filter(|label| !label.trim().is_empty()).map(str::to_owned)
}

/// Whether a JSON list holds an item. `None` if it is no list.
fn holds(list: &Value, item: &str) -> Option<bool> {
    Some(list.as_array()?.iter().any(|each| each == item))
}
