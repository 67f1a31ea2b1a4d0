//! A master key that lives in the OS keyring.

mod failure;
mod queue;
#[cfg_attr(target_os = "macos", path = "store/macos.rs")]
#[cfg_attr(windows, path = "store/windows.rs")]
#[cfg_attr(not(any(target_os = "macos", windows)), path = "store/secret_service.rs")]
mod store;

use std::time::Duration;

use base64ct::{Base64, Encoding};
use lectern_types::{Cancel, Result, Secret};
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use self::failure::Failure;
use self::queue::Queue;
use crate::lock::damaged;
use crate::master_key::{MasterKey, random};

const SERVICE: &str = "Lectern";

/// A minute is long enough to notice a prompt and type a password.
static QUEUE: Queue = Queue::new(Duration::from_secs(60));

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyringLock {
    /// Random, so that no data folder can overwrite another's key.
    account: String,
    /// The empty text sealed to `account`, in Base64. Only the right key opens it.
    check: String,
}

impl KeyringLock {
    pub(crate) fn new(key: &MasterKey, cancel: &Cancel) -> Result<Self> {
        let account = format!("vault-{:032x}", u128::from_be_bytes(*random()?));
        let check = Base64::encode_string(&key.seal_bytes(&account, &[])?);
        // The key is stored as text, since KDE's wallet stores nothing else.
        let password = Secret::from(Base64::encode_string(key.expose()));

        let name = account.clone();
        let write = move || {
            let entry = store::entry(&name)?;
            entry.set_password(password.expose())?;
            // Nothing may be sealed under a key that the keyring took but does not give back.
            if Secret::from(entry.get_password()?) == password { Ok(entry) } else { Err(Failure::Foreign) }
        };
        // A prompt answered after we gave up would leave an entry that no lock names.
        QUEUE.call_or_undo(cancel, write, |entry| drop(entry.delete_credential())).map_err(Failure::while_storing)?;
        Ok(Self { account, check })
    }

    pub(crate) fn unlock(&self, cancel: &Cancel) -> Result<MasterKey> {
        let check = Base64::decode_vec(&self.check).map_err(|_| damaged())?;
        let account = self.account.clone();
        let read = move || Ok(Secret::from(store::entry(&account)?.get_password()?));
        let password = QUEUE.call(cancel, read).map_err(Failure::while_reading)?;
        Base64::decode_vec(password.expose())
            .ok()
            .and_then(|bytes| MasterKey::from_bytes(&Zeroizing::new(bytes)))
            .filter(|key| key.open_bytes(&self.account, &check).is_some())
            .ok_or_else(|| Failure::Foreign.while_reading())
    }

    pub(crate) fn destroy(&self, cancel: &Cancel) {
        let account = self.account.clone();
        // An entry that stays behind opens nothing once the sealed values are gone.
        let _ = QUEUE.call(cancel, move || Ok(store::entry(&account)?.delete_credential()?));
    }
}
