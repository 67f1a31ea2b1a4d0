//! A fetch over HTTP: without a login first, so that a public repository never opens the vault.

use lectern_types::Result;

use super::Request;
use super::attempts::LoginAttempts;
use super::transfer::{Answer, Transfer};
use super::watch::Watch;
use crate::Login;
use crate::candidates::helper::{self, Helper};
use crate::candidates::stored_tokens;
use crate::failure::{self, AttemptError, Refusal};

enum TokenStore {
    Vault,
    Helper,
}

pub(super) fn run(request: &Request, transfer: &Transfer, watch: &mut Watch) -> Result<Answer> {
    let Request { remote, access, .. } = *request;
    let attempt = |login: Option<&Login>, watch: &mut Watch| {
        let transfer = transfer.clone();
        let url = remote.to_string();
        let login = login.cloned();
        watch.over_network(move |reporter| Ok(transfer.run(&url, login.as_ref(), reporter)))?
    };
    match attempt(None, watch) {
        Ok(answer) => return Ok(answer),
        Err(AttemptError::Refused(Refusal::NotAccepted)) => {}
        // A token is sent only to a server that asks for one, so none would help.
        Err(AttemptError::Refused(refusal)) => return Err(failure::refused_outright(&refusal, remote)),
        Err(AttemptError::Failed(error)) => return Err(error),
    }

    let mut attempts = LoginAttempts::new(remote, access.worked);
    let mut stores = [TokenStore::Vault, TokenStore::Helper];
    if attempts.remembers(helper::ID) {
        stores.reverse();
    }
    for store in stores {
        let (tokens, helper) = match (store, access.terminal.map(|terminal| Helper { terminal, remote })) {
            (TokenStore::Vault, _) => (attempts.unless_locked(stored_tokens(&access, remote))?, None),
            (TokenStore::Helper, Some(helper)) => (Vec::from_iter(helper.fill(watch)?), Some(helper)),
            (TokenStore::Helper, None) => continue,
        };
        if let Some((answer, login)) = attempts.offer(tokens, |login| attempt(Some(login), watch))? {
            helper.map_or(Ok(()), |helper| helper.approve(&login, watch))?;
            return Ok(answer);
        }
    }
    Err(attempts.failure())
}
