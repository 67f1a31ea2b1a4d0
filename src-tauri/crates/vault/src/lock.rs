//! The stored record of where the master key is: in the keyring, or under a passphrase.

use lectern_types::{Cancel, Code, Error, Result, Secret};
use serde::{Deserialize, Serialize};

use crate::MasterKey;
use crate::keyring::KeyringLock;
use crate::passphrase::PassphraseLock;

/// How to get a vault's [`MasterKey`] back. It holds nothing secret.
///
/// A stored format never changes: new fields or a new meaning get a new variant, and the old one stays readable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "format")]
pub enum Lock {
    #[serde(rename = "keyring-1")]
    Keyring(KeyringLock),
    #[serde(rename = "argon2id-1")]
    Passphrase(PassphraseLock),
}

impl Lock {
    /// Makes a master key and stores it in the OS keyring, which may ask the student to unlock it.
    ///
    /// Fails with [`Code::PassphraseNeeded`] where there is no usable keyring, and with [`Code::VaultLocked`] when
    /// its prompt is dismissed or goes unanswered for a minute.
    pub fn in_keyring(cancel: &Cancel) -> Result<(Self, MasterKey)> {
        let key = MasterKey::generate()?;
        Ok((Self::Keyring(KeyringLock::new(&key, cancel)?), key))
    }

    /// Makes a master key and wraps it under `passphrase`.
    pub fn with_passphrase(passphrase: &Secret) -> Result<(Self, MasterKey)> {
        let key = MasterKey::generate()?;
        Ok((Self::Passphrase(PassphraseLock::new(&key, passphrase)?), key))
    }

    pub fn needs_passphrase(&self) -> bool {
        matches!(self, Self::Passphrase(_))
    }

    /// Gets the master key, and writes nothing whatever the outcome. A keyring's lock ignores `passphrase`.
    ///
    /// [`Code::VaultLocked`] means that another try may work; [`Code::VaultUnreadable`] that the key is not there.
    pub fn unlock(&self, passphrase: Option<&Secret>, cancel: &Cancel) -> Result<MasterKey> {
        cancel.check()?;
        match self {
            Self::Keyring(lock) => lock.unlock(cancel),
            Self::Passphrase(lock) => lock.unlock(passphrase),
        }
    }

    /// Removes the keyring's entry, if there is one and the keyring allows it.
    pub fn destroy(&self, cancel: &Cancel) {
        if let Self::Keyring(lock) = self {
            lock.destroy(cancel);
        }
    }
}

pub(crate) fn damaged() -> Error {
    Error::new(Code::VaultUnreadable, "The record that unlocks your saved credentials is damaged.")
        .hint("Reset the saved credentials, then add them again.")
}
