//! Finds the `user:password@` of an address, so that it can be kept apart.

use lectern_types::{Secret, TOKEN_PREFIXES};
use percent_encoding::percent_decode_str;

use super::command;
use super::host::parse_port;

/// A token or password for HTTP, as from a pasted address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Login {
    pub user: Option<String>,
    pub token: Secret,
}

const SHORTEST_TOKEN: usize = 20;
const KEY_LABEL: &str = "PRIVATE KEY";

impl Login {
    /// The user's name that is sent. Bitbucket's access tokens need this default, and the other hosts take any name.
    pub(crate) fn user(&self) -> &str {
        self.user.as_deref().unwrap_or("x-token-auth")
    }

    /// Reads what stood before the `@`. A user's name alone, as Bitbucket and Azure put there, is no login.
    pub(super) fn read(text: &str) -> Option<Self> {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (user, password) = text.split_once(':').unwrap_or((text, ""));
        let (user, token) = match password {
            "x-oauth-basic" => (None, user),
            "" => (None, Some(user).filter(|user| looks_like_token(user))?),
            _ => (Some(user).filter(|user| !user.is_empty()), password),
        };
        // `TOKEN:anything` is an old way to write it, and a user's name is not kept secret.
        match user.filter(|user| has_token_prefix(user)) {
            Some(token) => Some(Self { user: None, token: decode(token).into() }),
            None => Some(Self { user: user.map(decode), token: decode(token).into() }),
        }
    }
}

fn has_token_prefix(text: &str) -> bool {
    TOKEN_PREFIXES.iter().any(|prefix| text.starts_with(prefix))
}

fn looks_like_token(text: &str) -> bool {
    let is_address = text.contains('@') || text.contains("%40");
    has_token_prefix(text)
        || (text.len() >= SHORTEST_TOKEN && !is_address && text.contains(|c: char| c.is_ascii_digit()))
}

/// Where the secret part of a token begins. It must be of full length, since a repository may be named `ghs_labs`.
pub(super) fn find_token(text: &str) -> Option<usize> {
    let find = |prefix: &&str| {
        let is_part = |c: &char| c.is_ascii_alphanumeric() || (prefix.ends_with('-') && "-_".contains(*c));
        let starts = text.match_indices(prefix).filter(|&(at, _)| !text[..at].ends_with(char::is_alphanumeric));
        starts
            .map(|(at, _)| at + prefix.len())
            .find(|&at| text[at..].chars().take_while(is_part).count() >= SHORTEST_TOKEN)
    };
    TOKEN_PREFIXES.iter().filter_map(find).min()
}

/// The text with any password, token and query left out, for showing or storing an address that did not parse.
pub fn without_credentials(pasted: &str) -> String {
    match command::read(pasted) {
        // The options of a command can carry a token too.
        Some(Ok(clone)) => scrub(&clone.address),
        Some(Err(_)) => "git clone".to_owned(),
        None => scrub(pasted.trim()),
    }
}

/// Nothing is known about the shape of such text, so all between its scheme and its last `@` goes. It may be no address
/// at all, but the token or key that was still on the clipboard.
fn scrub(text: &str) -> String {
    if text.starts_with(['/', '\\', '.', '~']) {
        return text.to_owned();
    }
    let scheme_end = text.find("://").filter(|&at| !text[..at].contains([':', '@'])).map_or(0, |at| at + 3);
    let (scheme, rest) = text.split_at(scheme_end);
    let rest = rest.rsplit_once('@').filter(|&(login, _)| login != "git").map_or(rest, |(_, after)| after);
    let mut shown = format!("{scheme}{}", without_query(rest));
    let key = shown.find(KEY_LABEL).map(|at| at + KEY_LABEL.len());
    shown.truncate(find_token(&shown).into_iter().chain(key).min().unwrap_or(shown.len()));
    shown
}

pub(super) fn without_query(text: &str) -> &str {
    &text[..text.find(['?', '#']).unwrap_or(text.len())]
}

/// Splits what follows `scheme://` into the login, if there is one, and the rest.
///
/// A URL parser would end the login at the first `/`, `?` or `#`, but people paste passwords unescaped, and the
/// remainder would then be kept as a path. An `@` in a real path (`packages/@scope`) must survive too.
pub(super) fn split(text: &str) -> (Option<&str>, &str) {
    let head = authority(text);
    let opens_with_password = !head.starts_with('[')
        && head.split_once(':').is_some_and(|(name, port)| !looks_like_host(name) || parse_port(port).is_none());
    if !head.contains('@') && !opens_with_password {
        return (None, text);
    }
    let before_host = text.match_indices('@').map(|(at, _)| at).find(|&at| {
        let rest = &text[at + 1..];
        let (next, end) = rest.split_at(rest.find(['/', '?', '#', '@']).unwrap_or(rest.len()));
        !end.starts_with('@') && looks_like_host(next)
    });
    match before_host.or_else(|| head.rfind('@')).or_else(|| text.rfind('@')) {
        Some(at) => (Some(&text[..at]), &text[at + 1..]),
        None => (None, text),
    }
}

/// The text up to its path, query or fragment.
pub(super) fn authority(text: &str) -> &str {
    &text[..text.find(['/', '?', '#']).unwrap_or(text.len())]
}

/// Splits `host:path` at the colon after the host, which may be an IPv6 address in brackets.
pub(super) fn split_scp(text: &str) -> Option<(&str, &str)> {
    let head = authority(text);
    let from = if head.starts_with('[') { head.find(']')? } else { 0 };
    let colon = from + head[from..].find(':')?;
    Some((&text[..colon], &text[colon + 1..]))
}

/// Whether the text could not be the name of a user or an account.
pub(super) fn looks_like_host(text: &str) -> bool {
    text.contains(['.', ':']) || text.eq_ignore_ascii_case("localhost")
}
