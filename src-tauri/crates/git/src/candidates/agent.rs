//! The keys in the student's ssh-agent.

use ssh2::{PublicKey, Session};

use super::{Candidate, Found, Key};
use crate::host_key::fingerprint;

pub(crate) const ID_PREFIX: &str = "agent:";

/// The agent's keys, or none if no agent runs.
///
/// libssh2 drops the flags and the counter from a security key's signature, so no server would take it. Offering one
/// would only make the student touch it, and hold up the keys behind it.
pub(crate) fn keys() -> Found {
    let is_security_key = |identity: &PublicKey| identity.blob().get(4..).is_some_and(|kind| kind.starts_with(b"sk-"));
    let (unusable, usable): (Vec<_>, _) = identities().unwrap_or_default().into_iter().partition(is_security_key);
    Found {
        usable: usable.into_iter().map(candidate).collect(),
        unusable: unusable.into_iter().map(|identity| (candidate(identity).name, "it is a security key")).collect(),
    }
}

fn identities() -> Result<Vec<PublicKey>, ssh2::Error> {
    let mut agent = Session::new()?.agent()?;
    agent.connect()?;
    agent.list_identities()?;
    agent.identities()
}

fn candidate(identity: PublicKey) -> Candidate<Key> {
    let fingerprint = fingerprint(identity.blob());
    let label = Some(identity.comment()).filter(|comment| !comment.is_empty()).unwrap_or(&fingerprint);
    let name = format!("“{label}” in ssh-agent");
    Candidate { id: format!("{ID_PREFIX}{fingerprint}"), name, proof: Key::InAgent(identity.into()) }
}
