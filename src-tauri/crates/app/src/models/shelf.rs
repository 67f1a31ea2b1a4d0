//! The student's providers and models, as they are stored.

use lectern_llm::{Facts, KINDS};
use lectern_prompt::{ModelWindow, suggest_alias};
use lectern_store::Tx;
use lectern_types::{Code, Error, ModelId, ModelSettings, ProviderKind, Result};
use serde::{Deserialize, Serialize};

use super::views::WindowSource;

/// For a model whose window nobody has told us. An overflow corrects it.
const ASSUMED_WINDOW: usize = 32_768;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shelf {
    pub providers: Vec<Provider>,
    pub models: Vec<Saved>,
    pub default: Option<ModelId>,
    /// The provider of the last `set_model`. No other stored one gets `LECTERN_API_KEY`.
    pub named: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Provider {
    /// A word that the ids of its models begin with.
    pub id: String,
    pub kind: ProviderKind,
    pub base_url: String,
}

/// A model that the student has added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub id: ModelId,
    /// What its provider says of it.
    pub listed: Facts,
    /// The student's own figure for its window.
    pub window: Option<usize>,
    /// Whether the student wants it offered tools.
    pub tools: Option<bool>,
    pub learned: Learned,
}

/// What requests to it have shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Learned {
    /// Below the one that was believed.
    pub window: Option<usize>,
    /// That window is no figure of the server's, only one at which a second try went through.
    pub window_is_guessed: bool,
    pub factor: Option<f64>,
    pub refuses_tools: bool,
}

impl Shelf {
    pub fn read(tx: &Tx<'_>) -> Result<Self> {
        Ok(tx.models()?.unwrap_or_default())
    }

    pub fn provider(&self, id: &str) -> Option<&Provider> {
        self.providers.iter().find(|provider| provider.id == id)
    }

    pub fn require_provider(&self, id: &str) -> Result<&Provider> {
        self.provider(id).ok_or_else(|| {
            let known: Vec<_> = self.providers.iter().map(|provider| provider.id.as_str()).collect();
            let hint =
                if known.is_empty() { "Add it first.".to_owned() } else { format!("There are: {}.", known.join(", ")) };
            Error::new(Code::NotFound, format!("No provider is called {id}.")).hint(hint)
        })
    }

    pub fn is_named(&self, provider: &Provider) -> bool {
        self.named.as_ref() == Some(&provider.id)
    }

    pub fn provider_at(&self, base_url: &str) -> Option<&Provider> {
        self.providers.iter().find(|provider| provider.base_url == base_url)
    }

    pub fn saved(&self, id: &ModelId) -> Option<&Saved> {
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
            _ => {
                format!("Did you mean {}?", namesakes.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or "))
            }
        };
        Err(Error::new(Code::NoModel, format!("{typed} is not among your models, so nothing was sent.")).hint(hint))
    }

    pub fn saved_mut(&mut self, id: &ModelId) -> Option<&mut Saved> {
        self.models.iter_mut().find(|saved| saved.id == *id)
    }

    pub fn require_saved(&mut self, id: &ModelId) -> Result<&mut Saved> {
        self.saved_mut(id)
            .ok_or_else(|| Error::new(Code::NotFound, format!("{id} is not among your models.")).hint("Add it first."))
    }

    /// No other model becomes the default unasked: chats that follow the default would go to a server of our choosing.
    pub fn remove_models(&mut self, goes: impl Fn(&ModelId) -> bool) {
        self.models.retain(|saved| !goes(&saved.id));
        self.default.take_if(|default| goes(default));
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

    /// Adds the model and its provider, where they are new, and makes it the default.
    pub fn set(&mut self, ModelSettings { base_url, model, window }: ModelSettings) {
        let provider = self.provider_for(base_url);
        let id = ModelId::new(&provider.id, &model);
        match self.saved_mut(&id) {
            Some(saved) => saved.set_window(Some(window)),
            None => self.models.push(Saved { window: Some(window), ..Saved::new(id.clone()) }),
        }
        (self.default, self.named) = (Some(id), Some(provider.id.clone()));
        if !self.providers.contains(&provider) {
            self.providers.push(provider);
        }
    }

    pub fn default_settings(&self) -> Option<ModelSettings> {
        let saved = self.saved(self.default.as_ref()?)?;
        let base_url = self.provider(saved.id.provider())?.base_url.clone();
        Some(ModelSettings { base_url, model: saved.id.name().to_owned(), window: saved.window().0 })
    }
}

impl From<ModelSettings> for Shelf {
    fn from(model: ModelSettings) -> Self {
        let mut shelf = Self::default();
        shelf.set(model);
        shelf
    }
}

impl Provider {
    /// Whether it runs on this computer. A hosted provider at a local address is behind a proxy.
    pub fn is_own(&self) -> bool {
        lectern_llm::is_local(&self.base_url) && lectern_llm::profile(self.kind).address.is_none()
    }

    pub fn name(&self) -> String {
        let name = lectern_llm::profile(self.kind);
        match self.kind {
            ProviderKind::Compatible => host_of(&self.base_url).to_owned(),
            _ if self.id == name.word => name.name.to_owned(),
            _ => format!("{} at {}", name.name, host_of(&self.base_url)),
        }
    }
}

impl Saved {
    pub fn new(id: ModelId) -> Self {
        Self { id, listed: Facts::default(), window: None, tools: None, learned: Learned::default() }
    }

    pub fn label(&self) -> String {
        self.listed.label.clone().unwrap_or_else(|| self.id.name().to_owned())
    }

    /// The student's word is newer than any overflow's.
    pub fn set_window(&mut self, window: Option<usize>) {
        (self.window, self.learned.window) = (window, None);
    }

    /// What a refusal taught is forgotten once the provider says something new on the matter.
    pub fn set_facts(&mut self, facts: Facts) {
        self.learned.window.take_if(|_| facts.window != self.listed.window);
        self.learned.refuses_tools &= facts.takes_tools == self.listed.takes_tools;
        self.listed = facts;
    }

    pub fn window(&self) -> (usize, WindowSource) {
        match (self.learned.window, self.window, self.listed.window) {
            (Some(window), ..) => (window, WindowSource::Overflow),
            (_, Some(window), _) => (window, WindowSource::Student),
            (.., Some(window)) => (window, WindowSource::Provider),
            _ => (ASSUMED_WINDOW, WindowSource::Assumed),
        }
    }

    pub fn factor(&self) -> f64 {
        self.learned.factor.unwrap_or_else(|| lectern_llm::token_factor(self.id.name()))
    }

    pub fn room(&self) -> ModelWindow {
        ModelWindow { window: self.window().0, factor: self.factor() }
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
