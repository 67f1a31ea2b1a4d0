//! What a fetch may connect to, and what it may log in with.

use std::path::PathBuf;

use lectern_types::{Result, Secret};

use crate::Host;

/// Loads the vault's credentials of one kind.
pub type Stored<'a> = &'a dyn Fn(Wanted) -> Result<Vec<Credential>>;

/// The default reaches public servers, and logs in to none.
#[derive(Clone, Copy, Default)]
pub struct Access<'a> {
    /// The hosts that may be private, or be reached over plain HTTP.
    pub trusted: &'a [Host],
    /// The `SHA256:…` fingerprints that the student has confirmed. Those with the server's port overrule those with none.
    pub host_keys: &'a [(Host, String)],
    /// Opening the vault may prompt the student. So this is called at most once, on the caller's thread, and only after
    /// a verified server has asked for a login.
    pub stored: Option<Stored<'a>>,
    /// [`Fetched::worked`](crate::Fetched::worked) of the last good fetch, which is tried first.
    pub worked: Option<&'a str>,
    pub terminal: Option<&'a Terminal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    Keys,
    Tokens {
        /// The remote's host, with its port unless that is the scheme's default.
        host: Host,
        /// Whether a token would travel unencrypted.
        plain_http: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Credential {
    pub id: String,
    /// What the student calls it.
    pub name: String,
    pub kind: CredentialKind,
}

#[derive(Clone, Debug)]
pub enum CredentialKind {
    /// An SSH key without a passphrase, in OpenSSH's format or PEM.
    Key {
        private: Secret,
    },
    Token {
        user: Option<String>,
        token: Secret,
    },
}

/// Lets a fetch use what git uses in the student's terminal: ssh-agent, the credential helper and the files in `.ssh`.
#[derive(Clone, Debug, Default)]
pub struct Terminal {
    /// The folder that holds `.ssh`. Without it, no key file and no `known_hosts` is read.
    pub user_folder: Option<PathBuf>,
    /// Whether a credential helper may open a dialog.
    pub may_prompt: bool,
}
