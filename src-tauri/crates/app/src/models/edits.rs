//! Adding, changing and removing models.

use lectern_llm::Listed;
use lectern_types::{Error, ModelId, ProviderKind, Result, grouped};

use super::saved::{SavedModel, SavedModels};
use super::{ModelEdit, Models};

/// A smaller window has no room for the instructions and a question; such a number is a typing error, like 128 for 128,000.
pub(super) const SMALLEST_WINDOW: usize = 1024;

impl Models {
    /// Adds a model on an OpenAI-compatible server, and that server, where they are new. The model becomes the default,
    /// and its server gets `LECTERN_API_KEY`. It connects to nothing.
    pub fn add_default_model(&self, base_url: &str, name: &str, window: usize) -> Result<ModelId> {
        let base_url = lectern_llm::public_address(ProviderKind::Compatible, base_url)?;
        let name = checked_name(name)?;
        let window = checked_window(window)?;
        self.change_models(|all| {
            let provider = all.provider_for(base_url);
            let id = ModelId::new(&provider.id, &name);
            all.default = Some(id.clone());
            all.api_key_provider = Some(provider.id.clone());
            if !all.providers.contains(&provider) {
                all.providers.push(provider);
            }
            all.add(SavedModel::new(id.clone()));
            all.require_saved(&id)?.set_window(Some(window));
            Ok(id)
        })
    }

    /// It connects to nothing: the model's facts are those of the provider's last list. A first model becomes the
    /// default.
    pub fn add_model(&self, provider: String, name: String) -> Result<ModelId> {
        let id = ModelId::new(&provider, &checked_name(&name)?);
        let base_url = self.base.read(SavedModels::read)?.require_provider(&provider)?.base_url.clone();
        let facts = |list: &Vec<Listed>| Some(list.iter().find(|it| it.name == id.name())?.facts.clone());
        let listed = self.listed.lock().get(&base_url).and_then(facts).unwrap_or_default();
        self.change_models(|all| {
            all.require_provider(&provider)?;
            if all.models.is_empty() {
                all.default = Some(id.clone());
            }
            all.add(SavedModel { listed, ..SavedModel::new(id.clone()) });
            Ok(id)
        })
    }

    /// If one edit is refused, none is saved.
    pub fn edit_model(&self, model: ModelId, edits: Vec<ModelEdit>) -> Result<()> {
        self.change_models(|all| {
            let saved = all.require_saved(&model)?;
            for edit in edits {
                match (edit, saved.listed.largest_window) {
                    (ModelEdit::Window(Some(window)), Some(largest)) if window > largest => {
                        let message = format!("{} takes at most {} tokens.", saved.label(), grouped(largest));
                        return Err(Error::invalid(message).hint("Give that number or a smaller one."));
                    }
                    (ModelEdit::Window(window), _) => saved.set_window(window.map(checked_window).transpose()?),
                    (ModelEdit::Tools(wanted), _) => (saved.tools, saved.learned.refuses_tools) = (Some(wanted), false),
                }
            }
            Ok(())
        })
    }

    pub fn remove_model(&self, model: ModelId) -> Result<()> {
        self.change_models(|all| {
            all.require_saved(&model)?;
            all.remove_models(|id| *id == model);
            Ok(())
        })
    }

    pub fn set_default_model(&self, model: ModelId) -> Result<()> {
        self.change_models(|all| {
            all.require_saved(&model)?;
            all.default = Some(model);
            Ok(())
        })
    }

    pub(super) fn change_models<T>(&self, work: impl FnOnce(&mut SavedModels) -> Result<T>) -> Result<T> {
        self.base.change(|tx| SavedModels::update(tx, work))
    }
}

pub(super) fn checked_name(typed: &str) -> Result<String> {
    match typed.trim() {
        "" => Err(Error::invalid("The model has no name.").hint("Give the name that its server uses.")),
        name => Ok(name.to_owned()),
    }
}

pub(super) fn checked_window(window: usize) -> Result<usize> {
    if window < SMALLEST_WINDOW {
        let hint = format!("Give the full number, such as 128000. The least is {}.", grouped(SMALLEST_WINDOW));
        return Err(Error::invalid(format!("A window of {window} tokens is too small to use.")).hint(hint));
    }
    Ok(window)
}
