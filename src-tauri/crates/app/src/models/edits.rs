//! Adding, changing and removing models.

use lectern_types::{Code, Error, ModelId, ModelSettings, ProviderKind, Result, grouped};

use super::shelf::{Saved, Shelf};
use super::views::ModelEdit;
use crate::App;

/// A smaller window has no room for the instructions and a question; such a number is a slip, like 128 for 128,000.
pub(super) const SMALLEST_WINDOW: usize = 1024;

impl App {
    /// Adds a model on an OpenAI-compatible server, without connecting, and makes it the default. With none, it removes
    /// the default model.
    pub fn set_model(&self, model: Option<ModelSettings>) -> Result<()> {
        self.change_models(|shelf| {
            match model {
                Some(ModelSettings { base_url, model, window }) => shelf.set(ModelSettings {
                    base_url: lectern_llm::public_address(ProviderKind::Compatible, &base_url)?,
                    model: checked_name(&model)?,
                    window: checked_window(window)?,
                }),
                None => {
                    let default = shelf.default.clone();
                    shelf.remove_models(|id| Some(id) == default.as_ref());
                }
            }
            Ok(())
        })
    }

    /// It connects to nothing: the model's facts are those of the provider's last list. A first model becomes the
    /// default.
    pub fn add_model(&self, provider: String, name: String) -> Result<ModelId> {
        let id = ModelId::new(&provider, &checked_name(&name)?);
        let base_url = self.store.read(Shelf::read)?.require_provider(&provider)?.base_url.clone();
        let listed =
            self.listed.lock().get(&base_url).and_then(|list| list.iter().find(|it| it.name == id.name()).cloned());
        self.change_models(|shelf| {
            shelf.require_provider(&provider)?;
            if shelf.models.is_empty() {
                shelf.default = Some(id.clone());
            }
            if shelf.saved(&id).is_none() {
                shelf
                    .models
                    .push(Saved { listed: listed.map(|it| it.facts).unwrap_or_default(), ..Saved::new(id.clone()) });
            }
            Ok(id)
        })
    }

    pub fn edit_model(&self, model: ModelId, edit: ModelEdit) -> Result<()> {
        self.change_models(|shelf| {
            let saved = shelf.require_saved(&model)?;
            match (edit, saved.listed.largest_window) {
                (ModelEdit::Window(Some(window)), Some(largest)) if window > largest => {
                    let message = format!("{} takes at most {} tokens.", saved.label(), grouped(largest));
                    return Err(Error::new(Code::InvalidInput, message).hint("Give that number or a smaller one."));
                }
                (ModelEdit::Window(window), _) => saved.set_window(window.map(checked_window).transpose()?),
                (ModelEdit::Tools(wanted), _) => (saved.tools, saved.learned.refuses_tools) = (Some(wanted), false),
            }
            Ok(())
        })
    }

    pub fn remove_model(&self, model: ModelId) -> Result<()> {
        self.change_models(|shelf| {
            shelf.require_saved(&model)?;
            shelf.remove_models(|id| *id == model);
            Ok(())
        })
    }

    pub fn set_default_model(&self, model: ModelId) -> Result<()> {
        self.change_models(|shelf| {
            shelf.require_saved(&model)?;
            shelf.default = Some(model);
            Ok(())
        })
    }

    pub(super) fn change_models<T>(&self, work: impl FnOnce(&mut Shelf) -> Result<T>) -> Result<T> {
        self.change(|tx| {
            let mut shelf = Shelf::read(tx)?;
            let result = work(&mut shelf)?;
            tx.set_models(&shelf).map(|()| result)
        })
    }
}

pub(super) fn checked_name(typed: &str) -> Result<String> {
    match typed.trim() {
        "" => Err(Error::new(Code::InvalidInput, "The model has no name.").hint("Give the name that its server uses.")),
        name => Ok(name.to_owned()),
    }
}

pub(super) fn checked_window(window: usize) -> Result<usize> {
    if window < SMALLEST_WINDOW {
        let hint = format!("Give the full number, such as 128000. The least is {}.", grouped(SMALLEST_WINDOW));
        return Err(
            Error::new(Code::InvalidInput, format!("A window of {window} tokens is too small to use.")).hint(hint)
        );
    }
    Ok(window)
}
