//! The model, the hosts and the limits.

use lectern_git::{Host, check_fingerprint};
use lectern_llm::Endpoint;
use lectern_prompt::ModelWindow;
use lectern_store::{SecretRow, Tx};
use lectern_types::{Cancel, Code, Error, Limits, ModelSettings, Result, SecretPurpose, grouped};

use crate::App;
use crate::credentials::server_of;
use crate::views::{HostKey, Settings};

/// A smaller window has no room for the instructions and a question; such a number is a slip, like 128 for 128,000.
const SMALLEST_WINDOW: usize = 1024;

impl App {
    pub fn settings(&self) -> Result<Settings> {
        self.store.read(|tx| self.settings_view(tx))
    }

    pub fn set_model(&self, model: Option<ModelSettings>) -> Result<()> {
        let model = model.map(checked).transpose()?;
        self.change(|tx| tx.set_model(model.as_ref()))
    }

    pub fn set_limits(&self, limits: Limits) -> Result<()> {
        let Limits { received_mib, files, depth, file_mib, stall_seconds } = limits;
        if [received_mib, files, depth, file_mib, stall_seconds].contains(&0) {
            return Err(Error::new(Code::InvalidInput, "A limit of 0 would refuse every pull.").hint("Give 1 or more."));
        }
        self.library.limit_folders(limits);
        self.change(|tx| tx.set_limits(limits))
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

    /// From now on this SSH host must show this key. It connects to nothing.
    pub fn confirm_host_key(&self, host: String, fingerprint: String) -> Result<()> {
        let (host, fingerprint) = (host.parse::<Host>()?.to_string(), check_fingerprint(&fingerprint)?);
        self.change(|tx| tx.set_host_key(&host, Some(&fingerprint)))
    }

    pub fn forget_host_key(&self, host: String) -> Result<()> {
        let host = host.parse::<Host>()?.to_string();
        self.change(|tx| tx.set_host_key(&host, None))
    }

    /// The vault is opened only if it holds this server's key, and the environment has none.
    pub(crate) fn endpoint(&self, model: &ModelSettings, cancel: &Cancel) -> Result<Endpoint> {
        let key = match self.environment.key_for(&model.base_url) {
            Some((_, key)) => Some(key.clone()),
            None => self.store.read(|tx| model_key(tx, model))?.map(|row| self.unseal(&row, cancel)).transpose()?,
        };
        let key = key.map(|key| key.expose().to_owned());
        Ok(Endpoint { base_url: model.base_url.clone(), model: model.model.clone(), key })
    }

    pub(crate) fn settings_view(&self, tx: &Tx<'_>) -> Result<Settings> {
        let model = tx.model()?;
        let variable = self.environment.key_for(model.as_ref().map_or("", |model| &model.base_url));
        Ok(Settings {
            key_variable: variable.map(|(name, _)| name.to_owned()),
            model_key: model.as_ref().map(|model| model_key(tx, model)).transpose()?.flatten().map(|row| row.id),
            model,
            trusted_hosts: tx.trusted_hosts()?,
            host_keys: tx.host_keys()?.into_iter().map(|(host, fingerprint)| HostKey { host, fingerprint }).collect(),
            credentials: self.credential_views(tx)?,
            vault: self.vault_state(tx)?,
            search: self.search_settings(tx)?,
            limits: tx.limits()?,
            default_limits: Limits::default(),
            unused_days: tx.unused_days()?,
        })
    }
}

fn model_key(tx: &Tx<'_>, model: &ModelSettings) -> Result<Option<SecretRow>> {
    let wanted = SecretPurpose::ModelKey { server: server_of(&model.base_url) };
    Ok(tx.secrets()?.into_iter().find(|row| row.purpose == wanted))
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
