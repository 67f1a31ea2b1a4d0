//! The model that a request goes to: which one it is, how much it can take, and where it is served.

use lectern_llm::{Endpoint, Finish};
use lectern_prompt::{Budget, ModelWindow, count};
use lectern_store::Tx;
use lectern_types::{Cancel, Code, Error, Message, ModelId, ProviderKind, Result, Role};

use super::Models;
use super::edits::{checked_name, checked_window};
use super::saved::{Provider, SavedModel, SavedModels, WindowSource};

/// In bytes. The answer is cut off here, since a small model may not stop by itself.
const LONGEST_TEST_ANSWER: usize = 200;

/// What to use in place of the default model, or of parts of it.
#[derive(Clone, Debug, Default)]
pub struct ModelChoice {
    /// An OpenAI-compatible server.
    pub base_url: Option<String>,
    /// A name on that server or, without one, a model that was added.
    pub model: Option<String>,
    pub window: Option<usize>,
    /// In place of the default cap.
    pub cap: Option<usize>,
}

/// A model that a request can be made for.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub id: ModelId,
    pub label: String,
    /// Absent only for a model that was named in a command and never added.
    pub window: Option<ModelWindow>,
    pub takes_tools: bool,
    pub(super) provider: Provider,
    pub(super) saved: SavedModel,
    /// Whether `LECTERN_API_KEY` is meant for its server, because the student gave that server's address in a command.
    pub(super) gets_api_key: bool,
    /// Whether its window or factor was guessed after an overflow. A guess is stored only once a request fits it.
    pub(super) is_guessed: bool,
}

impl Model {
    pub(super) fn new(provider: Provider, saved: SavedModel, gets_api_key: bool) -> Self {
        Self {
            id: saved.id.clone(),
            label: saved.label(),
            window: Some(saved.room()),
            takes_tools: saved.takes_tools(),
            provider,
            saved,
            gets_api_key,
            is_guessed: false,
        }
    }

    /// Its server's.
    pub fn address(&self) -> &str {
        &self.provider.base_url
    }

    pub fn budget(&self, cap: usize) -> Budget {
        Budget { cap, model: self.window }
    }

    /// In US dollars: what the provider charged, or else what its prices come to.
    pub fn cost(&self, finish: &Finish) -> Option<f64> {
        finish.cost.or_else(|| Some(self.saved.listed.prices?.cost(finish.usage?)))
    }
}

/// The model of this id, or the default one. No other stands in for one that was removed: the student's files would go
/// to a server that they did not choose.
pub(crate) fn find_model(tx: &Tx<'_>, id: Option<&ModelId>) -> Result<Option<Model>> {
    let all = SavedModels::read(tx)?;
    Ok(id.or(all.default.as_ref()).and_then(|id| {
        let provider = all.provider(id.provider())?;
        Some(Model::new(provider.clone(), all.saved(id)?.clone(), all.gets_api_key(provider)))
    }))
}

pub(crate) fn require_model(tx: &Tx<'_>, id: Option<&ModelId>) -> Result<Model> {
    let has_models = !SavedModels::read(tx)?.models.is_empty();
    find_model(tx, id)?.ok_or_else(|| match id {
        Some(id) => Error::new(Code::NoModel, format!("{} is no longer among your models.", id.name()))
            .hint("Pick another model, or add it again in Settings."),
        None if has_models => Error::new(Code::NoModel, "No model is the default.")
            .hint("Pick a model, or make one the default in Settings."),
        None => Error::new(Code::NoModel, "No model is set up.").hint("Add one in Settings, or use Copy prompt."),
    })
}

impl Models {
    /// Sends the model, or the default one, a short message, and gives its answer. That counts against a quota.
    pub fn test_model(&self, model: Option<ModelId>) -> Result<String> {
        let model = self.base.read(|tx| require_model(tx, model.as_ref()))?;
        let question = [Message::new(Role::User, "Say hello in five words or fewer.")];
        let cancel = Cancel::default();
        let mut answer = String::new();
        let endpoint = self.endpoint(&model, count(&question[0].text), &cancel)?;
        let outcome = lectern_llm::send(&endpoint, &lectern_llm::Request::new(&question), &cancel, &mut |text| {
            answer += text;
            if answer.len() > LONGEST_TEST_ANSWER {
                cancel.cancel();
            }
        });
        match outcome {
            Err(error) if error.code != Code::Cancelled => Err(error),
            _ if answer.trim().is_empty() => {
                Err(Error::new(Code::ModelFailed, "The model finished without writing anything."))
            }
            _ => Ok(answer.trim().to_owned()),
        }
    }

    pub(crate) fn chosen_model(&self, choice: &ModelChoice) -> Result<Model> {
        let all = self.base.read(SavedModels::read)?;
        let typed = choice.model.as_deref().map(checked_name).transpose()?;
        let stored = |id: &ModelId| Some((all.provider(id.provider())?.clone(), id.name().to_owned()));
        let found = match (&choice.base_url, typed) {
            (Some(base_url), Some(name)) => {
                Some((all.provider_for(lectern_llm::address(ProviderKind::Compatible, base_url)?), name))
            }
            (Some(_), None) => None,
            (None, Some(name)) => stored(all.model_called(&name)?),
            (None, None) => all.default.as_ref().and_then(stored),
        };
        let (provider, name) = found.ok_or_else(|| {
            Error::new(Code::NoModel, "No model is set up.")
                .hint("Pass --base-url and --model, or add one: see `lectern provider` and `lectern model`.")
        })?;

        let id = ModelId::new(&provider.id, &name);
        let was_added = all.saved(&id).is_some();
        let mut saved = all.saved(&id).cloned().unwrap_or_else(|| SavedModel::new(id));
        if let Some(window) = choice.window {
            saved.set_window(Some(checked_window(window)?));
        }
        let has_window = was_added || saved.window_source() != WindowSource::Assumed;
        let gets_api_key = choice.base_url.is_some() || all.gets_api_key(&provider);
        let model = Model::new(provider, saved, gets_api_key);
        Ok(Model { window: model.window.filter(|_| has_window), ..model })
    }

    /// Where and how to send a prompt of `counted` o200k tokens.
    pub(crate) fn endpoint(&self, model: &Model, counted: usize, cancel: &Cancel) -> Result<Endpoint> {
        // A window that is only assumed must not shorten the answer. Ollama's is the one that we ask for.
        let is_known =
            model.saved.window_source() != WindowSource::Assumed || model.provider.kind == ProviderKind::Ollama;
        Ok(Endpoint {
            server: self.server(&model.provider, model.gets_api_key, cancel)?,
            model: model.id.name().to_owned(),
            window: model.window.filter(|_| is_known).map(|room| room.window),
            longest_answer: model.saved.listed.longest_answer,
            prompt_tokens: (counted as f64 * model.saved.factor()).ceil() as usize,
            answer_room: model.window.map(ModelWindow::answer_room),
        })
    }
}
