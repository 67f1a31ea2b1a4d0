//! Commands for models and their servers.

use lectern_types::{ModelSettings, Secret};

commands! {
    set_model(model: Option<ModelSettings>) -> ();
    /// It may wait for the OS keyring, and fails as `add_key` does.
    set_model_key(base_url: String, key: Secret) -> ();
}
