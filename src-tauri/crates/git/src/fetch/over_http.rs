//! A fetch over HTTP: without a login first, so that a public repository never opens the vault.

use lectern_types::Result;

use super::Request;
use super::round::Round;
use super::transfer::{Answer, Transfer};
use super::watch::Watch;
use crate::failure::{self, Refusal, Stop};
use crate::offers::helper::{self, Helper};
use crate::offers::{self, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Vault,
    Helper,
}

/// Returns the server's answer, and the id of the token that it took if it asked for one.
pub(super) fn run(request: &Request, transfer: &Transfer, watch: &mut Watch) -> Result<(Answer, Option<String>)> {
    let Request { remote, access, .. } = *request;
    let (cancel, patience) = (watch.cancel(), watch.patience());
    let helper = access.terminal.map(|terminal| Helper { terminal, remote, cancel, patience });
    let mut attempt = |token: Option<Token>| {
        let (transfer, url) = (transfer.clone(), remote.to_string());
        watch.over_network(move |reporter| Ok(transfer.run(&url, token.as_ref(), reporter)))?
    };

    let mut round = Round::new(remote, access.worked);
    match attempt(None) {
        Ok(answer) => return Ok((answer, None)),
        Err(Stop::Refused(Refusal::NotAccepted)) => {}
        // A token is sent only to a server that asks for one, so none would help.
        Err(Stop::Refused(refusal)) => return Err(failure::refused_outright(&refusal, remote)),
        Err(Stop::Failed(error)) => return Err(error),
    }
    for place in if round.remembers(helper::ID) { [Place::Helper, Place::Vault] } else { [Place::Vault, Place::Helper] }
    {
        let helper = helper.as_ref().filter(|_| place == Place::Helper);
        let tokens = match place {
            Place::Vault => round.unless_shut(offers::stored_tokens(&access, remote))?,
            Place::Helper => helper.map_or(Ok(None), Helper::fill)?.into_iter().collect(),
        };
        if let Some((answer, offer)) = round.offer(tokens, |token| attempt(Some(token.clone())))? {
            helper.map_or(Ok(()), |helper| helper.approve(&offer.proof))?;
            return Ok((answer, Some(offer.id)));
        }
    }
    Err(round.failure())
}
