//! The student's models: which one a request goes to, with what key, and how much it can take.

mod edits;
mod feedback;
mod providers;
mod shelf;
pub(crate) mod views;

use lectern_llm::{Endpoint, Finish, Server};
use lectern_prompt::{Budget, ModelWindow, count};
use lectern_store::{SecretRow, Tx};
use lectern_types::{Cancel, Code, Error, Message, ModelId, Prices, ProviderKind, Result, Role, SecretPurpose};

use self::edits::{checked_name, checked_window};
pub(crate) use self::shelf::Shelf;
use self::shelf::{Provider, Saved};
use self::views::WindowSource;
use crate::App;
use crate::credentials::server_of;

/// In bytes. A small model may not stop by itself.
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
    /// Its name on its server.
    pub name: String,
    pub label: String,
    /// Absent only for a model that was named in a command and never added.
    pub window: Option<ModelWindow>,
    pub takes_tools: bool,
    pub prices: Option<Prices>,
    provider: Provider,
    saved: Saved,
    /// Whether the student named its server by address, so that `LECTERN_API_KEY` is meant for it.
    is_named: bool,
    /// Whether its room is a guess after an overflow, which is stored only once a request has fitted it.
    is_guessed: bool,
}

impl Model {
    fn new(provider: Provider, saved: Saved, is_named: bool) -> Self {
        Self {
            id: saved.id.clone(),
            name: saved.id.name().to_owned(),
            label: saved.label(),
            window: Some(saved.room()),
            takes_tools: saved.takes_tools(),
            prices: saved.listed.prices,
            provider,
            saved,
            is_named,
            is_guessed: false,
        }
    }

    pub fn budget(&self, cap: usize) -> Budget {
        Budget { cap, model: self.window }
    }

    /// In US dollars: what the provider charged, or else what its prices come to.
    pub fn cost(&self, finish: &Finish) -> Option<f64> {
        finish.cost.or_else(|| Some(self.prices?.cost(finish.usage?)))
    }
}

/// The model of this id, or the default one. No other stands in for one that was removed: the student's files would go
/// to a server that they did not choose.
pub(crate) fn find_model(tx: &Tx<'_>, id: Option<&ModelId>) -> Result<Option<Model>> {
    let shelf = Shelf::read(tx)?;
    Ok(id.or(shelf.default.as_ref()).and_then(|id| {
        let provider = shelf.provider(id.provider())?;
        Some(Model::new(provider.clone(), shelf.saved(id)?.clone(), shelf.is_named(provider)))
    }))
}

pub(crate) fn require_model(tx: &Tx<'_>, id: Option<&ModelId>) -> Result<Model> {
    let has_models = !Shelf::read(tx)?.models.is_empty();
    find_model(tx, id)?.ok_or_else(|| match id {
        Some(id) => Error::new(Code::NoModel, format!("{} is no longer among your models.", id.name()))
            .hint("Pick another model, or add it again in Settings."),
        None if has_models => Error::new(Code::NoModel, "No model is the default.")
            .hint("Pick a model, or make one the default in Settings."),
        None => Error::new(Code::NoModel, "No model is set up.").hint("Add one in Settings, or use Copy prompt."),
    })
}

impl App {
    /// Sends the model, or the default one, a short message, and gives its answer. That counts against a quota.
    pub fn test_model(&self, model: Option<ModelId>) -> Result<String> {
        let (model, cancel) = (self.store.read(|tx| require_model(tx, model.as_ref()))?, Cancel::default());
        let (question, mut answer) = ([Message::new(Role::User, "Say hello in five words or fewer.")], String::new());
        let endpoint = self.endpoint(&model, count(&question[0].text), &cancel)?;
        let outcome = lectern_llm::stream(&endpoint, &question, &cancel, &mut |text| {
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
        let shelf = self.store.read(Shelf::read)?;
        let typed = choice.model.as_deref().map(checked_name).transpose()?;
        let stored = |id: &ModelId| Some((shelf.provider(id.provider())?.clone(), id.name().to_owned()));
        let default = shelf.default.as_ref().and_then(stored);
        let found = match (&choice.base_url, typed) {
            (Some(base_url), Some(name)) => Some((shelf.provider_for(lectern_llm::base_url(base_url)?), name)),
            (Some(_), None) => None,
            (None, Some(name)) => stored(shelf.model_called(&name)?),
            (None, None) => default,
        };
        let (provider, name) = found.ok_or_else(|| {
            Error::new(Code::NoModel, "No model is set up.")
                .hint("Pass --base-url and --model, or add one: see `lectern provider` and `lectern model`.")
        })?;

        let id = ModelId::new(&provider.id, &name);
        let was_added = shelf.saved(&id).is_some();
        let mut saved = shelf.saved(&id).cloned().unwrap_or_else(|| Saved::new(id));
        if let Some(window) = choice.window {
            saved.set_window(Some(checked_window(window)?));
        }
        let has_window = was_added || saved.window().1 != WindowSource::Assumed;
        let is_named = choice.base_url.is_some() || shelf.is_named(&provider);
        let model = Model::new(provider, saved, is_named);
        Ok(Model { window: model.window.filter(|_| has_window), ..model })
    }

    /// For a prompt of `counted` o200k tokens.
    pub(crate) fn endpoint(&self, model: &Model, counted: usize, cancel: &Cancel) -> Result<Endpoint> {
        // A window that is only assumed must not shorten the answer. Ollama's is the one that we ask for.
        let is_known = model.saved.window().1 != WindowSource::Assumed || model.provider.kind == ProviderKind::Ollama;
        Ok(Endpoint {
            server: self.server(&model.provider, model.is_named, cancel)?,
            model: model.name.clone(),
            window: model.window.filter(|_| is_known).map(|room| room.window),
            longest_answer: model.saved.listed.longest_answer,
            prompt_tokens: (counted as f64 * model.saved.factor()).ceil() as usize,
            answer_room: model.window.map(ModelWindow::answer_room),
        })
    }

    /// The vault is opened only if it holds this server's key, and the environment has none.
    fn server(&self, provider: &Provider, is_named: bool, cancel: &Cancel) -> Result<Server> {
        let base_url = provider.base_url.clone();
        let key = match self.environment.key_for(&base_url, is_named) {
            Some((_, key)) => Some(key.clone()),
            None => {
                self.store.read(|tx| stored_key(tx, &base_url))?.map(|row| self.unseal(&row, cancel)).transpose()?
            }
        };
        Ok(Server { kind: provider.kind, base_url, key })
    }
}

fn stored_key(tx: &Tx<'_>, base_url: &str) -> Result<Option<SecretRow>> {
    let wanted = SecretPurpose::ModelKey { server: server_of(base_url) };
    Ok(tx.secrets()?.into_iter().find(|row| row.purpose == wanted))
}
