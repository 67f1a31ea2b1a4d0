//! SSH keys, HTTPS tokens and model keys. They go in here, and only their names and public halves come out.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use lectern_git::Host;
use lectern_prompt::{fold, suggest_alias};
use lectern_store::{SecretRow, Tx};
use lectern_types::{Cancel, Code, Error, Result, Secret, SecretId, SecretPurpose};
use lectern_vault::SshKey;

use super::{Credential, KeySource, PastedToken, Secrets};
use crate::backups::Erased;

/// In bytes. A larger file is no key, and is not read to its end.
const LARGEST_KEY_FILE: u64 = 100_000;

impl Secrets {
    pub fn credentials(&self) -> Result<Vec<Credential>> {
        self.base.read(|tx| self.credential_views(tx))
    }

    /// The key is stored without its own passphrase, which is needed this once. An empty name is made up.
    pub fn add_key(&self, name: String, source: KeySource, passphrase: Option<Secret>) -> Result<Credential> {
        let text = match source {
            KeySource::Pasted(text) => text,
            KeySource::File(path) => read_key(&self.base.environment.path(&path))?,
        };
        self.add_ssh_key(&name, &SshKey::import(&text, passphrase.as_ref(), "lectern")?)
    }

    pub fn generate_key(&self, name: String) -> Result<Credential> {
        self.add_ssh_key(&name, &SshKey::generate("lectern")?)
    }

    fn add_ssh_key(&self, name: &str, key: &SshKey) -> Result<Credential> {
        let SshKey { private, public, fingerprint, kind } = key;
        let purpose =
            SecretPurpose::SshKey { algorithm: kind.clone(), fingerprint: fingerprint.clone(), public: public.clone() };
        self.add_secret(name, "key", purpose, private, &Cancel::default())
    }

    /// A host may have several, which are tried in turn. An empty name is made up. Only a token whose host is written
    /// with `http://` is ever sent unencrypted.
    pub fn add_token(&self, name: String, host: String, user: Option<String>, token: Secret) -> Result<Credential> {
        let plain_http = host.trim().to_ascii_lowercase().starts_with("http://");
        let host = host.parse::<Host>()?.to_string();
        let host = host.strip_suffix(if plain_http { ":80" } else { ":443" }).unwrap_or(&host);
        let host = lectern_git::without_www(host).to_owned();
        let user = user.map(|user| user.trim().to_owned()).filter(|user| !user.is_empty());
        let token = checked_secret(&token, "token")?;
        let purpose = SecretPurpose::Token { host: host.clone(), user, plain_http };
        self.add_secret(&name, &host, purpose, &token, &Cancel::default())
    }

    pub fn remove_credential(&self, credential: SecretId) -> Result<Erased> {
        self.pasted_tokens.lock().retain(|pasted| pasted.id != credential);
        self.change_secrets(|tx| tx.remove_secret(credential)).map(|()| Erased::of(&self.base.store))
    }

    /// A change that may remove secrets, which must not live on in a backup.
    pub(crate) fn change_secrets<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let result = self.base.change(work)?;
        self.base.store.erase_removed_secrets().map(|()| result)
    }

    /// An empty `name` is made up from `unnamed`.
    pub(crate) fn add_secret(
        &self,
        name: &str,
        unnamed: &str,
        purpose: SecretPurpose,
        secret: &Secret,
        cancel: &Cancel,
    ) -> Result<Credential> {
        let mut row = self.seal(name.trim().to_owned(), purpose, secret, cancel)?;
        self.base.change(|tx| {
            let others = tx.secrets()?;
            if let Some(known) = others.iter().find(|other| is_same_key(&other.purpose, &row.purpose)) {
                return Err(Error::new(Code::NameTaken, format!("That key is already stored, as {}.", known.name)));
            }
            let taken: Vec<_> = others.iter().map(|other| fold(&other.name)).collect();
            if row.name.is_empty() {
                row.name = suggest_alias(unnamed, |name| taken.contains(&fold(name)));
            } else if taken.contains(&fold(&row.name)) {
                let message = format!("A credential is already called {}.", row.name);
                return Err(Error::new(Code::NameTaken, message).hint("Choose another name, or remove that one."));
            }
            tx.add_secret(&row, self.base.now())
        })?;
        Ok(row.into())
    }

    pub(crate) fn credential_views(&self, tx: &Tx<'_>) -> Result<Vec<Credential>> {
        let pasted = self.pasted_tokens.lock().clone().into_iter();
        let unsaved =
            pasted.map(|PastedToken { id, name, purpose, .. }| Credential { id, name, purpose, saved: false });
        Ok(tx.secrets()?.into_iter().map(Credential::from).chain(unsaved).collect())
    }
}

impl From<SecretRow> for Credential {
    fn from(row: SecretRow) -> Self {
        Self { id: row.id, name: row.name, purpose: row.purpose, saved: true }
    }
}

fn is_same_key(one: &SecretPurpose, other: &SecretPurpose) -> bool {
    use SecretPurpose::SshKey as Key;
    matches!((one, other), (Key { fingerprint: one, .. }, Key { fingerprint: other, .. }) if one == other)
}

pub(crate) fn checked_secret(typed: &Secret, what: &str) -> Result<Secret> {
    let problem = match typed.expose().trim() {
        "" => format!("The {what} is empty."),
        text if text.contains("PRIVATE KEY") => format!("That is an SSH key, not a {what}."),
        text if text.contains(" AAAA") => format!("That is the public half of an SSH key, not a {what}."),
        text if text.contains(char::is_control) => format!("The {what} has more than one line."),
        text => return Ok(text.into()),
    };
    Err(Error::invalid(problem).hint(format!("Paste the {what} alone.")))
}

fn read_key(path: &Path) -> Result<Secret> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_KEY_FILE).read_to_end(&mut bytes));
    read.map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => Error::new(Code::InvalidKey, format!("There is no file at {}.", path.display())),
        _ => Error { code: Code::InvalidKey, ..Error::io("read", path, cause) },
    })?;
    lectern_text::decode(&bytes).map(Secret::from).ok_or_else(|| {
        Error::new(Code::InvalidKey, format!("{} is not a text file, so it is no SSH key.", path.display()))
            .hint("Choose the private key, such as id_ed25519 in your .ssh folder.")
    })
}
