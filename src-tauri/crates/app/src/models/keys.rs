//! The keys of model servers. A key belongs to one scheme, host and port, and is sent nowhere else.

use jiff::Timestamp;
use lectern_llm::Server;
use lectern_store::{SecretRow, Tx};
use lectern_types::{Cancel, ProviderKind, Result, Secret, SecretPurpose};

use super::Models;
use super::saved::Provider;
use crate::secrets::checked_secret;

impl Models {
    /// Replaces the key of the model server at this address.
    pub fn set_model_key(&self, base_url: String, key: Secret) -> Result<()> {
        let base_url = lectern_llm::address(ProviderKind::Compatible, &base_url)?;
        let row = self.seal_key(&base_url, &checked_secret(&key, "key")?)?;
        self.secrets.change_secrets(|tx| replace_key(tx, &row, self.base.now()))
    }

    pub(super) fn seal_key(&self, base_url: &str, key: &Secret) -> Result<SecretRow> {
        let server = server_of(base_url);
        self.secrets.seal(server.clone(), SecretPurpose::ModelKey { server }, key, &Cancel::default())
    }

    /// A provider with its key. The vault is opened only if it holds that key, and the environment has none.
    pub(super) fn server(&self, provider: &Provider, gets_api_key: bool, cancel: &Cancel) -> Result<Server> {
        let base_url = provider.base_url.clone();
        let key = match self.base.environment.key_for(&base_url, gets_api_key) {
            Some((_, key)) => Some(key.clone()),
            None => {
                let stored = self.base.read(|tx| stored_key(tx, &base_url))?;
                stored.map(|row| self.secrets.unseal(&row, cancel)).transpose()?
            }
        };
        Ok(Server { kind: provider.kind, base_url, key })
    }
}

pub(super) fn stored_key(tx: &Tx<'_>, base_url: &str) -> Result<Option<SecretRow>> {
    let wanted = SecretPurpose::ModelKey { server: server_of(base_url) };
    Ok(tx.secrets()?.into_iter().find(|row| row.purpose == wanted))
}

pub(super) fn replace_key(tx: &Tx<'_>, key: &SecretRow, now: Timestamp) -> Result<()> {
    let mut older = tx.secrets()?.into_iter().filter(|older| older.purpose == key.purpose);
    older.try_for_each(|older| tx.remove_secret(older.id))?;
    tx.add_secret(key, now)
}

/// The scheme, host and port of a base URL that has been checked.
pub(super) fn server_of(base_url: &str) -> String {
    base_url.splitn(4, '/').take(3).collect::<Vec<_>>().join("/")
}
