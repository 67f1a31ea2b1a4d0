//! Providers and models as the two hosts are shown them.

use lectern_store::Tx;
use lectern_types::{ModelId, Prices, ProviderKind, Result, SecretId};
use serde::Serialize;
use ts_rs::TS;

use super::{Shelf, stored_key};
use crate::App;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProviderView {
    pub id: String,
    pub kind: ProviderKind,
    pub name: String,
    pub base_url: String,
    /// Its key in the vault.
    pub key: Option<SecretId>,
    /// The environment variable that holds its key, where one does. That goes before the vault's.
    pub key_variable: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ModelView {
    pub id: ModelId,
    pub label: String,
    /// Its name on its server.
    pub name: String,
    /// Its provider's name.
    pub provider: String,
    pub provider_id: String,
    /// In the model's own tokens.
    pub window: usize,
    pub window_source: WindowSource,
    pub takes_tools: bool,
    pub prices: Option<Prices>,
    /// Whether its server is on this computer.
    pub local: bool,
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

impl App {
    pub(crate) fn provider_views(&self, tx: &Tx<'_>, shelf: &Shelf) -> Result<Vec<ProviderView>> {
        let views = shelf.providers.iter().map(|provider| {
            let variable = self.environment.key_for(&provider.base_url, shelf.named.as_ref() == Some(&provider.id));
            Ok(ProviderView {
                id: provider.id.clone(),
                kind: provider.kind,
                name: provider.name(),
                base_url: provider.base_url.clone(),
                key: stored_key(tx, &provider.base_url)?.map(|row| row.id),
                key_variable: variable.map(|(name, _)| name.to_owned()),
            })
        });
        views.collect()
    }
}

impl Shelf {
    pub(crate) fn model_views(&self) -> Vec<ModelView> {
        let pairs = self.providers.iter().flat_map(|provider| {
            self.models
                .iter()
                .filter(move |saved| saved.id.provider() == provider.id)
                .map(move |saved| (provider, saved))
        });
        let views = pairs.map(|(provider, saved)| ModelView {
            id: saved.id.clone(),
            label: saved.label(),
            name: saved.id.name().to_owned(),
            provider: provider.name(),
            provider_id: provider.id.clone(),
            window: saved.window().0,
            window_source: saved.window().1,
            takes_tools: saved.takes_tools(),
            prices: saved.listed.prices,
            local: lectern_llm::is_local(&provider.base_url),
        });
        views.collect()
    }
}
