//! Adding, changing and removing models.

use lectern_types::{Code, Error, ModelSettings, Result, grouped};

use super::Shelf;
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
                    base_url: lectern_llm::base_url(&base_url)?,
                    model: checked_name(&model)?,
                    window: checked_window(window)?,
                }),
                None => {
                    let default = shelf.default.take();
                    shelf.models.retain(|saved| Some(&saved.id) != default.as_ref());
                }
            }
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
