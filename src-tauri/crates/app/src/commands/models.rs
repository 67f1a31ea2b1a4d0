//! Commands for models and their servers.

use lectern_types::{ModelId, ProviderKind};

use crate::{Erased, FoundProvider, ModelEdit, ModelListing, ProviderDraft, ProviderPreset};

commands! {
    provider_presets() -> Vec<ProviderPreset>;
    /// Asks the usual addresses on this computer.
    find_providers() -> Vec<FoundProvider>;
    /// Replies with its id. With a key it may wait for the OS keyring, and fails as `add_key` does.
    add_provider(kind: ProviderKind, draft: ProviderDraft) -> String;
    edit_provider(provider: String, draft: ProviderDraft) -> ();
    remove_provider(provider: String) -> Erased;
    /// Asks the provider, which tests its address and key and spends no quota.
    list_models(provider: String) -> Vec<ModelListing>;
    add_model(provider: String, name: String) -> ModelId;
    /// All or nothing.
    edit_model(model: ModelId, edits: Vec<ModelEdit>) -> ();
    remove_model(model: ModelId) -> ();
    set_default_model(model: ModelId) -> ();
    /// Sends the model a short message, and replies with its answer.
    test_model(model: Option<ModelId>) -> String;
}
