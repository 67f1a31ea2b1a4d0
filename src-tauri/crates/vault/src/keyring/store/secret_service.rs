//! The Secret Service on the session bus: GNOME Keyring, KWallet or KeePassXC.

use std::collections::HashMap;

use keyring_core::api::CredentialStoreApi;
use keyring_core::{Entry, Error, Result};
use secret_service::Error::{Locked, Prompt, PromptDisconnected};
use zbus_secret_service_keyring_store::Store;

/// Connects anew, since the service may have started or restarted since the last call.
pub fn entry(account: &str) -> Result<Entry> {
    let label = HashMap::from([("label", "Lectern: the key to your saved credentials")]);
    Store::new()?.build(super::SERVICE, account, Some(&label))
}

/// The store gives a dismissed prompt and a missing default collection the same variant; the cause tells them apart.
pub fn is_refusal(error: &Error) -> bool {
    let (Error::NoStorageAccess(cause) | Error::PlatformFailure(cause)) = error else { return false };
    matches!(cause.downcast_ref(), Some(Locked | Prompt | PromptDisconnected))
}
