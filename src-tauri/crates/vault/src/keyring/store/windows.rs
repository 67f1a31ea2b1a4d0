//! Credential Manager.

use keyring_core::api::CredentialStoreApi;
use keyring_core::{Entry, Error, Result};
use windows_native_keyring_store::Store;

pub fn entry(account: &str) -> Result<Entry> {
    Store::new()?.build(super::SERVICE, account, None)
}

/// Signing in unlocks Credential Manager, and it never prompts.
pub fn is_refusal(_: &Error) -> bool {
    false
}
