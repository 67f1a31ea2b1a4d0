//! What a fetch may connect to, and what it may log in with.

use std::path::PathBuf;

use lectern_types::{Result, Secret};

use crate::{Host, Remote};

#[derive(Clone, Copy)]
pub struct Access<'a> {
    /// The hosts that may be private, or be reached over plain HTTP.
    pub trusted: &'a [Host],
    /// The `SHA256:…` fingerprints that the student has confirmed. Those with the server's port overrule those with none.
    pub host_keys: &'a [(Host, String)],
    /// Loads the vault's SSH keys, which have no passphrase and are in OpenSSH's format or PEM. Opening the vault may
    /// prompt the student. So this is called at most once, on the caller's thread, and only after a verified server
    /// has asked for a login.
    pub keys: &'a dyn Fn() -> Result<Vec<Credential>>,
    /// Loads the vault's tokens for a remote, on the same terms.
    pub tokens: &'a dyn Fn(&Remote) -> Result<Vec<Credential>>,
    /// [`Fetched::worked`](crate::Fetched::worked) of the last good fetch, which is tried first.
    pub worked: Option<&'a str>,
    pub terminal: Option<&'a Terminal>,
}

#[derive(Clone, Debug)]
pub struct Credential {
    pub id: String,
    /// What the student calls it.
    pub name: String,
    /// The user's name that goes with a token.
    pub user: Option<String>,
    pub secret: Secret,
}

/// Lets a fetch use what git uses in the student's terminal: ssh-agent, the credential helper and the files in `.ssh`.
#[derive(Clone, Debug, Default)]
pub struct Terminal {
    /// The folder that holds `.ssh`. Without it, no key file and no `known_hosts` is read.
    pub user_folder: Option<PathBuf>,
    /// Whether a credential helper may open a dialog.
    pub may_prompt: bool,
}
