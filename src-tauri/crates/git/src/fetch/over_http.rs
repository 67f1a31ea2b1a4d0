//! A fetch over HTTP: without a login first, so that a public repository never opens the vault.

use lectern_types::Result;

use super::Request;
use super::attempts::LoginAttempts;
use super::transfer::{Answer, Transfer};
use super::watch::Watch;
use crate::candidates::helper::{self, Helper};
use crate::candidates::{self, Token};
use crate::failure::{self, AttemptError, Refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
enum TokenStore {
    Vault,
    Helper,
}

/// Returns the server's answer, and the id of the token that it took if it asked for one.
pub(super) fn run(request: &Request, transfer: &Transfer, watch: &mut Watch) -> Result<(Answer, Option<String>)> {
    let Request { remote, access, .. } = *request;
    let (cancel, timeout) = (watch.cancel(), watch.timeout());
    let helper = access.terminal.map(|terminal| Helper { terminal, remote, cancel, timeout });
    let mut attempt = |token: Option<Token>| {
        let (transfer, url) = (transfer.clone(), remote.to_string());
        watch.over_network(move |reporter| Ok(transfer.run(&url, token.as_ref(), reporter)))?
    };

    let mut attempts = LoginAttempts::new(remote, access.worked);
    match attempt(None) {
        Ok(answer) => return Ok((answer, None)),
        Err(AttemptError::Refused(Refusal::NotAccepted)) => {}
        // A token is sent only to a server that asks for one, so none would help.
        Err(AttemptError::Refused(refusal)) => return Err(failure::refused_outright(&refusal, remote)),
        Err(AttemptError::Failed(error)) => return Err(error),
    }
    for store in if attempts.remembers(helper::ID) {
        [TokenStore::Helper, TokenStore::Vault]
    } else {
        [TokenStore::Vault, TokenStore::Helper]
    } {
        let helper = helper.as_ref().filter(|_| store == TokenStore::Helper);
        let tokens = match store {
            TokenStore::Vault => attempts.unless_locked(candidates::stored_tokens(&access, remote))?,
            TokenStore::Helper => helper.map_or(Ok(None), Helper::fill)?.into_iter().collect(),
        };
        if let Some((answer, candidate)) = attempts.offer(tokens, |token| attempt(Some(token.clone())))? {
            helper.map_or(Ok(()), |helper| helper.approve(&candidate.proof))?;
            return Ok((answer, Some(candidate.id)));
        }
    }
    Err(attempts.failure())
}
