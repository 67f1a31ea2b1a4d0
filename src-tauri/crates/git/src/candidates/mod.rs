//! The credentials that a fetch can try: those in the vault, and those that git would use in the student's terminal.

pub(crate) mod agent;
pub(crate) mod helper;
pub(crate) mod key_files;

use std::sync::Arc;

use lectern_types::{Result, Secret};

use crate::{Access, Credential, CredentialKind, Remote, Wanted};

#[derive(Clone)]
pub(crate) struct Candidate<Proof> {
    /// Stored if it works, so that it is tried first the next time.
    pub id: String,
    /// How a message names it.
    pub name: String,
    pub proof: Proof,
}

#[derive(Clone)]
pub(crate) enum Key {
    Private(Secret),
    InAgent(Arc<ssh2::PublicKey>),
}

/// The keys in ssh-agent, or in `~/.ssh`.
#[derive(Default)]
pub(crate) struct Found {
    pub usable: Vec<Candidate<Key>>,
    /// The name of each unusable key, and why.
    pub unusable: Vec<(String, &'static str)>,
}

#[derive(Clone)]
pub(crate) struct Token {
    pub user: String,
    pub token: Secret,
}

/// Bitbucket's access tokens need this name. The other hosts take any.
const TOKEN_USER: &str = "x-token-auth";

pub(crate) fn stored_keys(access: &Access) -> Result<Vec<Candidate<Key>>> {
    let candidate = |Credential { id, name, kind }| match kind {
        CredentialKind::Key { private } => {
            Some(Candidate { id, name: format!("the key “{name}”"), proof: Key::Private(private) })
        }
        CredentialKind::Token { .. } => None,
    };
    Ok(stored(access, Wanted::Keys)?.into_iter().filter_map(candidate).collect())
}

pub(crate) fn stored_tokens(access: &Access, remote: &Remote) -> Result<Vec<Candidate<Token>>> {
    let candidate = |Credential { id, name, kind }| match kind {
        CredentialKind::Token { user, token } => {
            let proof = Token { user: user.unwrap_or_else(|| TOKEN_USER.to_owned()), token };
            Some(Candidate { id, name: format!("the token “{name}”"), proof })
        }
        CredentialKind::Key { .. } => None,
    };
    let wanted = Wanted::Tokens { host: remote.host().clone(), plain_http: remote.is_plain_http() };
    Ok(stored(access, wanted)?.into_iter().filter_map(candidate).collect())
}

fn stored(access: &Access, wanted: Wanted) -> Result<Vec<Credential>> {
    access.stored.map_or(Ok(Vec::new()), |stored| stored(wanted))
}
