//! SSH keys, tokens and model keys, and the vault that keeps them.
//!
//! Storing one may wait for the OS keyring. It fails with `passphrase-needed` where there is none, and with
//! `vault-locked`; a host then calls `unlock_vault` and tries again.

mod credentials;
mod logins;
mod pasted_tokens;
mod vault;
mod views;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lectern_types::{Secret, SecretId, SecretPurpose};
use lectern_vault::{Lock, MasterKey};
use parking_lot::Mutex;

pub(crate) use self::credentials::checked_secret;
pub use self::views::*;
use crate::base::Base;

pub struct Secrets {
    base: Arc<Base>,
    /// The master key stays open until the process ends, or until another process replaces the lock.
    open_key: Mutex<Option<(Lock, MasterKey)>>,
    /// Held while the keyring is asked, which can take as long as the student does. No view waits for it.
    asking_keyring: Mutex<()>,
    given_passphrase_is_wrong: AtomicBool,
    pasted_tokens: Mutex<Vec<PastedToken>>,
    /// Held while pasted tokens move into the vault, so that none moves twice.
    saving_tokens: Mutex<()>,
}

impl Secrets {
    pub(crate) fn new(base: Arc<Base>) -> Arc<Self> {
        Arc::new(Self {
            base,
            open_key: Mutex::default(),
            asking_keyring: Mutex::default(),
            given_passphrase_is_wrong: AtomicBool::default(),
            pasted_tokens: Mutex::default(),
            saving_tokens: Mutex::default(),
        })
    }
}

/// Held in memory until the vault can take it.
#[derive(Clone)]
struct PastedToken {
    id: SecretId,
    name: String,
    purpose: SecretPurpose,
    token: Secret,
}
