//! The model and the trusted hosts.

use lectern_git::Host;
use lectern_llm::Endpoint;
use lectern_prompt::ModelWindow;
use lectern_store::Tx;
use lectern_types::{Code, Error, ModelSettings, Result, grouped};

use crate::App;
use crate::views::Settings;

/// A smaller window has no room for the instructions and a question; such a number is a slip, like 128 for 128,000.
const SMALLEST_WINDOW: usize = 1024;

impl App {
    pub fn model(&self) -> Result<Option<ModelSettings>> {
        self.store.read(|tx| tx.model())
    }

    pub fn set_model(&self, model: Option<ModelSettings>) -> Result<()> {
        let model = model.map(checked).transpose()?;
        self.change(|tx| tx.set_model(model.as_ref()))
    }

    pub fn trusted_hosts(&self) -> Result<Vec<String>> {
        self.store.read(|tx| tx.trusted_hosts())
    }

    /// Allows a private or plain-HTTP host. It connects to nothing.
    pub fn trust_host(&self, host: String) -> Result<()> {
        let host = host.parse::<Host>()?.to_string();
        self.change(|tx| tx.set_trusted(&host, true))
    }

    pub fn distrust_host(&self, host: String) -> Result<()> {
        let host = host.parse::<Host>()?.to_string();
        self.change(|tx| match tx.trusted_hosts()?.contains(&host) {
            true => tx.set_trusted(&host, false),
            false => Err(Error::new(Code::NotFound, format!("{host} is not among the trusted hosts."))
                .hint("Give the host as it is listed, with its port if it has one.")),
        })
    }

    pub(crate) fn endpoint(&self, model: &ModelSettings) -> Endpoint {
        let key = self.environment.key_for(&model.base_url).map(|(_, key)| key.to_owned());
        Endpoint { base_url: model.base_url.clone(), model: model.model.clone(), key }
    }

    pub(crate) fn settings_view(&self, tx: &Tx<'_>) -> Result<Settings> {
        let model = tx.model()?;
        let key = self.environment.key_for(model.as_ref().map_or("", |model| &model.base_url));
        Ok(Settings { model, key_variable: key.map(|(name, _)| name.to_owned()), trusted_hosts: tx.trusted_hosts()? })
    }
}

pub(crate) fn checked(typed: ModelSettings) -> Result<ModelSettings> {
    let (base_url, model) = (lectern_llm::base_url(&typed.base_url)?, typed.model.trim().to_owned());
    if model.is_empty() {
        return Err(
            Error::new(Code::InvalidInput, "The model has no name.").hint("Give the name that its server uses.")
        );
    }
    if typed.window < SMALLEST_WINDOW {
        let message = format!("A window of {} tokens is too small to use.", typed.window);
        let hint = format!("Give the full number, such as 128000. The least is {}.", grouped(SMALLEST_WINDOW));
        return Err(Error::new(Code::InvalidInput, message).hint(hint));
    }
    Ok(ModelSettings { base_url, model, window: typed.window })
}

pub(crate) fn window(model: &ModelSettings) -> ModelWindow {
    ModelWindow { window: model.window, factor: lectern_llm::token_factor(&model.model) }
}
