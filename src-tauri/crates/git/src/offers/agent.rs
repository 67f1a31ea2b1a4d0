//! The keys in the student's ssh-agent.

use ssh2::{PublicKey, Session};

use super::{Key, Offer};
use crate::host_key::fingerprint;

pub(crate) const ID_PREFIX: &str = "agent:";

/// None, if no agent runs.
pub(crate) fn keys() -> Vec<Offer<Key>> {
    identities().unwrap_or_default().into_iter().map(offer).collect()
}

fn identities() -> Result<Vec<PublicKey>, ssh2::Error> {
    let mut agent = Session::new()?.agent()?;
    agent.connect()?;
    agent.list_identities()?;
    agent.identities()
}

fn offer(identity: PublicKey) -> Offer<Key> {
    let fingerprint = fingerprint(identity.blob());
    let label = Some(identity.comment()).filter(|comment| !comment.is_empty()).unwrap_or(&fingerprint);
    let name = format!("“{label}” in ssh-agent");
    Offer { id: format!("{ID_PREFIX}{fingerprint}"), name, proof: Key::InAgent(identity.into()) }
}
