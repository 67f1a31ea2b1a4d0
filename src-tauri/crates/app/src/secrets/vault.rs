//! The master key: making it, unlocking it, and sealing and opening secrets under it.

use std::sync::atomic::Ordering;
use std::time::Duration;

use lectern_store::{SecretRow, Tx};
use lectern_types::{Cancel, Code, Error, Result, Secret, SecretId, SecretPurpose};
use lectern_vault::{Lock, MasterKey};

use super::{Secrets, VaultState};
use crate::backups::Erased;
use crate::base::Changed;
use crate::log::OrLog;

impl Secrets {
    /// Unlocks a vault that has a passphrase or, where there is no vault yet, makes one with this passphrase.
    pub fn unlock_vault(&self, passphrase: Secret) -> Result<()> {
        self.open_vault(Some(&passphrase), &Cancel::default())?;
        self.save_pasted_tokens(&Cancel::default())?;
        self.base.announce(Changed::Workspace)
    }

    /// For a forgotten passphrase or a lost keyring: erases every secret, so that a new vault can be made.
    pub fn reset_vault(&self) -> Result<Erased> {
        let lock: Option<Lock> = self.change_secrets(|tx| {
            let lock = tx.vault_lock()?;
            tx.secrets()?.iter().try_for_each(|secret| tx.remove_secret(secret.id))?;
            tx.set_vault_lock(None::<&Lock>).map(|()| lock)
        })?;
        lock.inspect(|lock| lock.destroy(&Cancel::default()));
        Ok(Erased::of(&self.base.store))
    }

    pub(crate) fn vault_state(&self, tx: &Tx<'_>) -> Result<VaultState> {
        Ok(match tx.vault_lock::<Lock>()? {
            None => VaultState::Empty,
            Some(lock) if !lock.needs_passphrase() => VaultState::Keyring,
            Some(lock) if self.open_key(&lock).is_some() || self.given_passphrase().is_some() => VaultState::Unlocked,
            Some(_) => VaultState::Locked,
        })
    }

    /// The row is still to be stored.
    pub(crate) fn seal(
        &self,
        name: String,
        purpose: SecretPurpose,
        secret: &Secret,
        cancel: &Cancel,
    ) -> Result<SecretRow> {
        let id = SecretId::random();
        let sealed = self.master_key(cancel)?.seal(&binding(id, &purpose), secret)?;
        Ok(SecretRow { id, name, purpose, sealed })
    }

    pub(crate) fn unseal(&self, row: &SecretRow, cancel: &Cancel) -> Result<Secret> {
        self.master_key(cancel)?.open(&binding(row.id, &row.purpose), &row.sealed)
    }

    fn master_key(&self, cancel: &Cancel) -> Result<MasterKey> {
        self.open_vault(self.base.environment.passphrase.as_ref(), cancel).inspect_err(|error| {
            if error.code == Code::VaultLocked && self.given_passphrase().is_some() {
                self.given_passphrase_is_wrong.store(true, Ordering::Relaxed);
                self.base.announce(Changed::Workspace).or_log("show the vault as locked");
            }
        })
    }

    /// The environment's, until it has proved wrong.
    fn given_passphrase(&self) -> Option<&Secret> {
        self.base.environment.passphrase.as_ref().filter(|_| !self.given_passphrase_is_wrong.load(Ordering::Relaxed))
    }

    fn open_key(&self, lock: &Lock) -> Option<MasterKey> {
        self.open_key.lock().as_ref().filter(|(open, _)| open == lock).map(|(_, key)| key.clone())
    }

    fn open_vault(&self, passphrase: Option<&Secret>, cancel: &Cancel) -> Result<MasterKey> {
        let _asking = loop {
            match self.asking_keyring.try_lock_for(Duration::from_millis(50)) {
                Some(turn) => break turn,
                None => cancel.check()?,
            }
        };
        let (lock, key) = match self.base.read(|tx| tx.vault_lock::<Lock>())? {
            Some(lock) => {
                let key = self.open_key(&lock).map_or_else(|| lock.unlock(passphrase, cancel), Ok)?;
                (lock, key)
            }
            None => self.make_vault(passphrase, cancel)?,
        };
        *self.open_key.lock() = Some((lock, key.clone()));
        Ok(key)
    }

    fn make_vault(&self, passphrase: Option<&Secret>, cancel: &Cancel) -> Result<(Lock, MasterKey)> {
        let (lock, key) = passphrase.map_or_else(|| Lock::in_keyring(cancel), Lock::with_passphrase)?;
        let stored = self.base.write(|tx| match tx.vault_lock::<Lock>()? {
            None => tx.set_vault_lock(Some(&lock)),
            Some(_) => {
                Err(Error::new(Code::Busy, "Another Lectern process has just set up the vault.").hint("Try again."))
            }
        });
        stored.inspect_err(|_| lock.destroy(cancel)).map(|()| (lock, key))
    }
}

/// What a sealed secret is bound to. It opens neither in another row nor after its host is edited. Never change this.
fn binding(id: SecretId, purpose: &SecretPurpose) -> String {
    match purpose {
        SecretPurpose::SshKey { fingerprint, .. } => format!("{id} ssh-key {fingerprint}"),
        SecretPurpose::Token { host, plain_http: true, .. } => format!("{id} token http://{host}"),
        SecretPurpose::Token { host, .. } => format!("{id} token {host}"),
        SecretPurpose::ModelKey { server } => format!("{id} model-key {server}"),
        SecretPurpose::Calendar { host } => format!("{id} calendar {host}"),
    }
}
