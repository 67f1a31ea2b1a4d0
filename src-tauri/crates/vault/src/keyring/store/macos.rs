//! The user's login keychain.

use apple_native_keyring_store::keychain::Store;
use keyring_core::api::CredentialStoreApi;
use keyring_core::{Entry, Error, Result};

pub fn entry(account: &str) -> Result<Entry> {
    Store::new()?.build(super::SERVICE, account, None)
}

/// A missing or read-only keychain is `NoStorageAccess`. A prompt that is denied, or cannot be shown, is this.
pub fn is_refusal(error: &Error) -> bool {
    matches!(error, Error::PlatformFailure(_))
}
