//! Providers and models as the window and the command show them.

use itertools::Itertools;
use lectern_store::Tx;
use lectern_types::{ModelId, Prices, ProviderKind, Result, Secret, SecretId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Models;
use super::keys::stored_key;
use super::saved::SavedModels;
pub use super::saved::WindowSource;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProviderView {
    pub id: String,
    pub kind: ProviderKind,
    pub name: String,
    pub base_url: String,
    /// Its key in the vault.
    pub key: Option<SecretId>,
    /// The environment variable that holds its key, where one does. It overrides the vault's.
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
    /// The provider's figure, which applies when the student gives none.
    pub listed_window: Option<usize>,
    /// The most that a model on the student's own server could be loaded with.
    pub largest_window: Option<usize>,
    pub takes_tools: bool,
    pub prices: Option<Prices>,
    /// Whether it runs on this computer.
    pub local: bool,
}

/// One change to a model.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "field", content = "value", rename_all = "snake_case")]
pub enum ModelEdit {
    /// Absent means the provider's figure.
    Window(Option<usize>),
    Tools(bool),
}

/// A kind of provider that can be added.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ProviderPreset {
    pub kind: ProviderKind,
    pub name: String,
    /// The provider's usual address.
    pub address: Option<String>,
    /// Where a key is made, for a provider that needs one.
    pub key_page: Option<String>,
    /// The environment variable that already holds its key.
    pub key_variable: Option<String>,
}

/// A server that is running on this computer.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FoundProvider {
    pub kind: ProviderKind,
    pub name: String,
    pub base_url: String,
    pub models: usize,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ProviderDraft {
    /// Empty for the usual address or, in an edit, the current one.
    pub address: String,
    /// Absent or empty to leave its key as it is.
    pub key: Option<Secret>,
    /// Whether to test the address and the key first, by listing the models.
    pub test: bool,
}

/// A model in a provider's list. What the provider does not say is absent.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ModelListing {
    /// The id that it has, or would have once added.
    pub id: ModelId,
    pub name: String,
    pub label: String,
    pub window: Option<usize>,
    pub takes_tools: Option<bool>,
    pub prices: Option<Prices>,
}

impl Models {
    pub(crate) fn provider_views(&self, tx: &Tx<'_>, all: &SavedModels) -> Result<Vec<ProviderView>> {
        let views = all.providers.iter().map(|provider| {
            let variable = self.base.environment.key_for(&provider.base_url, all.gets_api_key(provider));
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

impl SavedModels {
    pub(crate) fn model_views(&self) -> Vec<ModelView> {
        let pairs = self.providers.iter().cartesian_product(&self.models);
        let pairs = pairs.filter(|(provider, saved)| saved.id.provider() == provider.id);
        let views = pairs.map(|(provider, saved)| ModelView {
            id: saved.id.clone(),
            label: saved.label(),
            name: saved.id.name().to_owned(),
            provider: provider.name(),
            provider_id: provider.id.clone(),
            window: saved.window(),
            window_source: saved.window_source(),
            listed_window: saved.listed.window,
            largest_window: saved.listed.largest_window,
            takes_tools: saved.takes_tools(),
            prices: saved.listed.prices,
            local: provider.runs_locally() && !saved.listed.is_relayed,
        });
        views.collect()
    }
}
