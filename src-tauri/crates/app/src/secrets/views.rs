//! What the two hosts are shown of secrets.

use lectern_types::{Secret, SecretId, SecretPurpose};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// All that is ever shown of a secret.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Credential {
    pub id: SecretId,
    pub name: String,
    #[serde(flatten)]
    pub purpose: SecretPurpose,
    /// False for a token from a pasted URL that the vault has not taken yet. It works until the app closes.
    pub saved: bool,
}

/// `empty`: there is no vault yet. `keyring`: the OS keyring holds its key. Else it has a passphrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum VaultState {
    Empty,
    Keyring,
    Locked,
    Unlocked,
}

/// A private key's file, which the core reads, or its text.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "kebab-case")]
pub enum KeySource {
    File(String),
    Pasted(Secret),
}
