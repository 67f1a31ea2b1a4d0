//! The credentials that a fetch can try: those in the vault, and those that git would use in the student's terminal.

pub(crate) mod agent;
pub(crate) mod helper;
pub(crate) mod key_files;

use std::sync::Arc;

use lectern_types::{Result, Secret};

use crate::{Access, Credential, Login, Remote};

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

pub(crate) fn stored_keys(access: &Access) -> Result<Vec<Candidate<Key>>> {
    let candidate = |Credential { id, name, secret, .. }| Candidate {
        id,
        name: format!("the key “{name}”"),
        proof: Key::Private(secret),
    };
    Ok((access.keys)()?.into_iter().map(candidate).collect())
}

pub(crate) fn stored_tokens(access: &Access, remote: &Remote) -> Result<Vec<Candidate<Login>>> {
    let candidate = |Credential { id, name, user, secret }| Candidate {
        id,
        name: format!("the token “{name}”"),
        proof: Login { user, token: secret },
    };
    Ok((access.tokens)(remote)?.into_iter().map(candidate).collect())
}
