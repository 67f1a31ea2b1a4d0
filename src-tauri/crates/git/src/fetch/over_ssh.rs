//! A fetch over SSH: the host key first, then one key on each connection.
//!
//! GitHub takes the first key it knows, even another repository's deploy key, and only then says that there is no such
//! repository. A connection that has logged in cannot log in again.

use std::net::IpAddr;
use std::time::Duration;

use lectern_types::{Code, Result};

use super::Request;
use super::attempts::LoginAttempts;
use super::transfer::{Answer, Transfer};
use super::watch::Watch;
use crate::candidates::{self, agent, key_files};
use crate::failure;
use crate::host_key::Expected;
use crate::ssh::{Connection, Server};

/// How long an idle connection is reused. Servers drop one that does not log in, as while the student unlocks the
/// vault.
const FRESH: Duration = Duration::from_secs(5);

enum KeyStore {
    Vault,
    Agent,
    KeyFiles,
}

pub(super) fn run(request: &Request, addresses: Vec<IpAddr>, transfer: &Transfer, watch: &mut Watch) -> Result<Answer> {
    let Request { remote, access, limits, .. } = *request;
    let mut server = Server { remote: remote.clone(), addresses, expected: Expected::of(remote, &access), limits };
    let first = connect(&server, watch).map_err(|error| failure::suggest_another_port(error, remote))?;
    server.expected.prefer(first.key_kind);
    let mut unused = Some(first);

    let mut attempts = LoginAttempts::new(remote, access.worked);
    let stores = if attempts.remembers(agent::ID_PREFIX) {
        [KeyStore::Agent, KeyStore::Vault, KeyStore::KeyFiles]
    } else if attempts.remembers(key_files::ID_PREFIX) {
        [KeyStore::KeyFiles, KeyStore::Vault, KeyStore::Agent]
    } else {
        [KeyStore::Vault, KeyStore::Agent, KeyStore::KeyFiles]
    };
    for store in stores {
        let keys = match (store, access.terminal) {
            (KeyStore::Vault, _) => attempts.unless_locked(candidates::stored_keys(&access))?,
            (_, None) => continue,
            (KeyStore::Agent, Some(_)) => match watch.over_network(|_| Ok(agent::keys())) {
                Err(error) if error.code == Code::Timeout => {
                    attempts.pass_over("ssh-agent", "it does not answer");
                    continue;
                }
                found => attempts.usable(found?),
            },
            (KeyStore::KeyFiles, Some(terminal)) => {
                attempts.usable(terminal.user_folder.as_deref().map(key_files::read).unwrap_or_default())
            }
        };
        let taken = attempts.offer(keys, |key| {
            let fresh = unused.take().filter(|connection| connection.opened.elapsed() < FRESH);
            let connection = fresh.map_or_else(|| connect(&server, watch), Ok)?;
            let _hang_up = connection.hang_up_on_drop();
            let (key, transfer) = (key.clone(), transfer.clone());
            watch.over_network(move |reporter| {
                Ok(connection.open(&key).and_then(|channel| transfer.run(&channel.lend(), None, reporter)))
            })?
        })?;
        if let Some((answer, _)) = taken {
            return Ok(answer);
        }
    }
    Err(attempts.failure())
}

fn connect(server: &Server, watch: &mut Watch) -> Result<Connection> {
    let server = server.clone();
    watch.over_network(move |_| server.connect())
}
