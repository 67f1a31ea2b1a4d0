//! Commands for models and their servers.

use lectern_types::{ModelId, ProviderKind};

use crate::backups::Erased;
use crate::models::views::{FoundProvider, ModelEdit, ModelListing, ProviderDraft, ProviderPreset};

commands! {
    models.provider_presets() -> Vec<ProviderPreset>;
    /// Asks the usual addresses on this computer.
    models.find_providers() -> Vec<FoundProvider>;
    /// Replies with its id. With a key it may wait for the OS keyring, and fails as `add_key` does.
    models.add_provider(kind: ProviderKind, draft: ProviderDraft) -> String;
    models.edit_provider(provider: String, draft: ProviderDraft) -> ();
    models.remove_provider(provider: String) -> Erased;
    /// Asks the provider, which tests its address and key and spends no quota.
    models.list_models(provider: String) -> Vec<ModelListing>;
    models.add_model(provider: String, name: String) -> ModelId;
    /// All or nothing.
    models.edit_model(model: ModelId, edits: Vec<ModelEdit>) -> ();
    models.remove_model(model: ModelId) -> ();
    models.set_default_model(model: ModelId) -> ();
    /// Sends the model a short message, and replies with its answer.
    models.test_model(model: Option<ModelId>) -> String;
}
