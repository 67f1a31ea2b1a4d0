//! The student's providers and models, as they are stored.

use itertools::Itertools;
use lectern_llm::{Facts, KINDS};
use lectern_prompt::{ModelWindow, suggest_alias};
use lectern_store::Tx;
use lectern_types::{Code, Error, ModelId, ProviderKind, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The window of a model for which neither its provider nor the student gives one. An overflow corrects it.
const ASSUMED_WINDOW: usize = 32_768;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedModels {
    pub providers: Vec<Provider>,
    pub models: Vec<SavedModel>,
    pub default: Option<ModelId>,
    /// The provider of the last `lectern model set`. No other stored one gets `LECTERN_API_KEY`.
    #[serde(rename = "named")]
    pub api_key_provider: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Provider {
    /// The prefix of its models' ids.
    pub id: String,
    pub kind: ProviderKind,
    pub base_url: String,
}

/// A model that the student has added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedModel {
    pub id: ModelId,
    /// What its provider says of it.
    pub listed: Facts,
    /// The student's own figure for its window.
    pub window: Option<usize>,
    /// Whether the student wants it offered tools.
    pub tools: Option<bool>,
    pub learned: Learned,
}

/// What a model's answers and refusals have shown about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Learned {
    /// The window that an overflow revealed.
    pub window: Option<usize>,
    /// The server did not state that window: it is only a size at which a retry succeeded.
    pub window_is_guessed: bool,
    /// The model's own tokens for each o200k token.
    pub factor: Option<f64>,
    pub refuses_tools: bool,
}

/// Where the figure for a window comes from. `overflow`: the server refused a prompt that should have fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum WindowSource {
    Provider,
    Student,
    Overflow,
    Assumed,
}

impl SavedModels {
    pub fn read(tx: &Tx<'_>) -> Result<Self> {
        tx.models()
    }

    pub fn update<T>(tx: &Tx<'_>, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut all = Self::read(tx)?;
        let result = work(&mut all)?;
        tx.set_models(&all).map(|()| result)
    }

    pub fn provider(&self, id: &str) -> Option<&Provider> {
        self.providers.iter().find(|provider| provider.id == id)
    }

    pub fn require_provider(&self, id: &str) -> Result<&Provider> {
        self.provider(id).ok_or_else(|| {
            let known = self.providers.iter().map(|provider| &provider.id).join(", ");
            let hint = if known.is_empty() { "Add it first.".to_owned() } else { format!("There are: {known}.") };
            Error::new(Code::NotFound, format!("No provider is called {id}.")).hint(hint)
        })
    }

    pub fn gets_api_key(&self, provider: &Provider) -> bool {
        self.api_key_provider.as_ref() == Some(&provider.id)
    }

    pub fn provider_at(&self, base_url: &str) -> Option<&Provider> {
        self.providers.iter().find(|provider| provider.base_url == base_url)
    }

    pub fn saved(&self, id: &ModelId) -> Option<&SavedModel> {
        self.models.iter().find(|saved| saved.id == *id)
    }

    /// The added model that has this id, or else the only one that has this name on its server. Nothing is guessed,
    /// since a guess could send the student's files to a provider that they did not mean.
    pub fn model_called(&self, typed: &str) -> Result<&ModelId> {
        let ids = || self.models.iter().map(|saved| &saved.id);
        if let Some(id) = ids().find(|id| id.to_string() == typed) {
            return Ok(id);
        }
        let prefix = typed.split_once('/').map(|(prefix, _)| prefix);
        let provider = prefix.and_then(|prefix| self.provider(prefix));
        // OpenRouter's name for a model, such as `anthropic/…`, reads as the id of another provider's.
        let is_kind = KINDS.into_iter().any(|kind| Some(lectern_llm::profile(kind).word) == prefix);
        let namesakes: Vec<_> = ids().filter(|id| id.name() == typed).collect();
        let hint = match namesakes[..] {
            [only] if provider.is_none() && !is_kind => return Ok(only),
            [] if provider.is_some() => format!("Add it first: lectern model add {typed}"),
            [] => "Give one of `lectern model list`, or name its server with --base-url.".to_owned(),
            _ => format!("Did you mean {}?", namesakes.iter().join(" or ")),
        };
        Err(Error::new(Code::NoModel, format!("{typed} is not among your models, so nothing was sent.")).hint(hint))
    }

    pub fn saved_mut(&mut self, id: &ModelId) -> Option<&mut SavedModel> {
        self.models.iter_mut().find(|saved| saved.id == *id)
    }

    pub fn require_saved(&mut self, id: &ModelId) -> Result<&mut SavedModel> {
        self.saved_mut(id)
            .ok_or_else(|| Error::new(Code::NotFound, format!("{id} is not among your models.")).hint("Add it first."))
    }

    /// A model that was added already stays as it is.
    pub fn add(&mut self, model: SavedModel) {
        if self.saved(&model.id).is_none() {
            self.models.push(model);
        }
    }

    /// If the default is removed there is none, so that no chat moves to a server that the student did not choose.
    pub fn remove_models(&mut self, matches: impl Fn(&ModelId) -> bool) {
        self.models.retain(|saved| !matches(&saved.id));
        self.default.take_if(|default| matches(default));
    }

    /// A provider that is not stored yet, under an id that is free.
    pub fn new_provider(&self, kind: ProviderKind, base_url: String) -> Provider {
        let word = match kind {
            ProviderKind::Compatible => host_of(&base_url).replace([':', '.'], "-"),
            _ => lectern_llm::profile(kind).word.to_owned(),
        };
        Provider { id: suggest_alias(&word, |id| self.provider(id).is_some()), kind, base_url }
    }

    /// The provider at an address that was given as an OpenAI-compatible server's, stored or not.
    pub fn provider_for(&self, base_url: String) -> Provider {
        self.provider_at(&base_url).cloned().unwrap_or_else(|| {
            // Gemini's and Anthropic's hosts offer chat completions too, but those are not their own formats.
            let owner = lectern_llm::owner_of(&base_url);
            let kind = owner.filter(|kind| matches!(kind, ProviderKind::OpenAi | ProviderKind::OpenRouter));
            self.new_provider(kind.unwrap_or(ProviderKind::Compatible), base_url)
        })
    }
}

impl Provider {
    /// A hosted provider at a local address is behind a proxy, and does not count.
    pub fn runs_locally(&self) -> bool {
        lectern_llm::is_local(&self.base_url) && lectern_llm::profile(self.kind).address.is_none()
    }

    pub fn name(&self) -> String {
        let profile = lectern_llm::profile(self.kind);
        match self.kind {
            ProviderKind::Compatible => host_of(&self.base_url).to_owned(),
            _ if self.id == profile.word => profile.name.to_owned(),
            _ => format!("{} at {}", profile.name, host_of(&self.base_url)),
        }
    }
}

impl SavedModel {
    pub fn new(id: ModelId) -> Self {
        Self { id, listed: Facts::default(), window: None, tools: None, learned: Learned::default() }
    }

    pub fn label(&self) -> String {
        self.listed.label.clone().unwrap_or_else(|| self.id.name().to_owned())
    }

    /// The student's figure replaces a window that was learned from an overflow.
    pub fn set_window(&mut self, window: Option<usize>) {
        (self.window, self.learned.window) = (window, None);
    }

    /// A learned window, or a refusal of tools, is forgotten when the provider's own figure for it changes.
    pub fn set_facts(&mut self, facts: Facts) {
        self.learned.window.take_if(|_| facts.window != self.listed.window);
        self.learned.refuses_tools &= facts.takes_tools == self.listed.takes_tools;
        self.listed = facts;
    }

    pub fn window(&self) -> usize {
        self.learned.window.or(self.window).or(self.listed.window).unwrap_or(ASSUMED_WINDOW)
    }

    pub fn window_source(&self) -> WindowSource {
        match (self.learned.window, self.window, self.listed.window) {
            (Some(_), ..) => WindowSource::Overflow,
            (_, Some(_), _) => WindowSource::Student,
            (.., Some(_)) => WindowSource::Provider,
            _ => WindowSource::Assumed,
        }
    }

    pub fn factor(&self) -> f64 {
        self.learned.factor.unwrap_or_else(|| lectern_llm::token_factor(self.id.name()))
    }

    pub fn room(&self) -> ModelWindow {
        ModelWindow { window: self.window(), factor: self.factor() }
    }

    /// A model of which nothing is known is offered tools until it refuses them.
    pub fn takes_tools(&self) -> bool {
        self.tools.or(self.listed.takes_tools) != Some(false) && !self.learned.refuses_tools
    }
}

/// The `host[:port]` of an address that has been checked.
fn host_of(base_url: &str) -> &str {
    base_url.split('/').nth(2).unwrap_or(base_url)
}
