//! The error messages of a fetch.

mod refusal;

use std::fmt::Display;
use std::path::Path;

use git2::{ErrorClass, ErrorCode};
use lectern_types::{Code, Error, Limits, is_full_disk};

use crate::Remote;
pub(crate) use refusal::{Refusal, refused, refused_outright};

/// A socket that times out under TLS is reported as `EAGAIN`.
const TIMED_OUT: &[&str] = &["timed out", "resource temporarily unavailable"];

const CHECK_CONNECTION: &str = "Check your connection, and the VPN if the server needs one, then try again.";

/// Why one attempt to fetch failed.
#[derive(Debug)]
pub(crate) enum AttemptError {
    Refused(Refusal),
    /// A failure that another credential would not avoid.
    Failed(Error),
}

impl From<Error> for AttemptError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// libgit2 gives most failures the same code, so they are told apart by their text.
pub(crate) fn explain(cause: &git2::Error, remote: &Remote) -> AttemptError {
    let host = remote.host();
    let detail = cause.message().trim().trim_end_matches(['.', ':']);
    let lower = detail.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));

    if let Some(status) = lower.strip_prefix("unexpected http status code: ").and_then(|code| code.parse().ok()) {
        return answered(status, remote);
    }
    if let Some(complaint) = detail.strip_prefix("remote error: ") {
        return AttemptError::Refused(Refusal::from_complaint(complaint));
    }
    if cause.code() == ErrorCode::Auth {
        return AttemptError::Refused(Refusal::NotAccepted);
    }
    AttemptError::Failed(if is_full_disk(detail) {
        Error::storage(detail, |cause| format!("Could not save the repository: {cause}."))
    } else if says(&["object too large", "overly large object"]) {
        Error::new(Code::TooLarge, "A file in this repository is over the limit of 2 GiB.")
            .hint("Clone the repository yourself, and add its folder.")
    } else if cause.code() == ErrorCode::Timeout || says(TIMED_OUT) {
        timed_out(remote)
    } else if says(&["cannot redirect from"]) {
        redirected(remote, &format!("another address ({detail})"))
    } else if says(&["too many redirects"]) {
        Error::new(Code::Network, format!("{host} redirects the pull in a circle."))
            .hint("Open the repository in your browser and copy its address again.")
    } else if says(&["content-type"]) && !says(&["html"]) {
        Error::new(Code::RepoNotFound, format!("{remote} is served as plain files, and Lectern needs a git server."))
            .hint("If `git clone` works on it, clone it yourself and add its folder.")
    } else if says(&["content-type"]) {
        Error::new(Code::RepoNotFound, format!("{remote} is a web page, not a git repository."))
            .hint("Copy the address that the repository's page gives for cloning.")
    } else if says(&["failed to resolve address"]) {
        unknown_host(remote)
    } else if cause.code() == ErrorCode::Certificate || (cause.class() == ErrorClass::Ssl && says(&["certificate"])) {
        Error::new(Code::Certificate, format!("The certificate of {host} could not be verified: {detail}."))
            .hint("Check this computer's date. On public Wi-Fi, sign in to the network first.")
    } else if let Some((_, reason)) = detail.strip_prefix("failed to connect").and_then(|rest| rest.split_once(": ")) {
        unreachable(remote, reason)
    } else {
        broken(remote, detail)
    })
}

fn answered(status: u16, remote: &Remote) -> AttemptError {
    let host = remote.host();
    AttemptError::Failed(match status {
        401 => return AttemptError::Refused(Refusal::NotAccepted),
        403 => return AttemptError::Refused(Refusal::Forbidden),
        404 | 410 => return AttemptError::Refused(Refusal::NotFound),
        408 | 504 => timed_out(remote),
        429 => Error::new(Code::Network, format!("{host} is getting too many requests from your network."))
            .hint("Wait a few minutes and try again."),
        _ => Error::new(Code::Network, format!("{host} answered with an error (HTTP {status})."))
            .hint("The server may be down. Try again in a few minutes."),
    })
}

pub(crate) fn redirected(remote: &Remote, to: &str) -> Error {
    Error::new(Code::HostNotAllowed, format!("{} sent the pull on to {to}.", remote.host()))
        .hint("If the repository has moved, use its new address. On public Wi-Fi, sign in to the network first.")
}

pub(crate) fn unreachable(remote: &Remote, reason: impl Display) -> Error {
    let reason = reason.to_string();
    let reason = reason.split(" (os error").next().unwrap_or_default();
    Error::new(Code::Network, format!("Could not connect to {}: {reason}.", remote.host())).hint(CHECK_CONNECTION)
}

pub(crate) fn broken(remote: &Remote, detail: impl Display) -> Error {
    Error::new(Code::Network, format!("The connection to {} failed: {detail}.", remote.host())).hint(CHECK_CONNECTION)
}

/// Many campus and hotel networks block port 22.
pub(crate) fn suggest_another_port(error: Error, remote: &Remote) -> Error {
    if !matches!(error.code, Code::Network | Code::Timeout) || remote.host().to_string() != "github.com" {
        return error;
    }
    error.hint(format!(
        "Check your connection. If this network blocks SSH's port, use ssh://git@ssh.github.com:443/{} or {}",
        remote.path().trim_start_matches('/'),
        remote.https_address()
    ))
}

fn timed_out(remote: &Remote) -> Error {
    Error::new(Code::Timeout, format!("{} took too long to answer.", remote.host())).hint(CHECK_CONNECTION)
}

pub(crate) fn stalled(remote: &Remote, limits: &Limits) -> Error {
    let message = format!("{} sent nothing within the limit of {} s.", remote.host(), limits.stall_seconds);
    Error::new(Code::Timeout, message).hint(format!("{CHECK_CONNECTION} For a slow server, the limit can be raised."))
}

pub(crate) fn unknown_host(remote: &Remote) -> Error {
    let alias = if remote.is_ssh() { " If it is an alias in ~/.ssh/config, give the server's own name." } else { "" };
    Error::new(Code::Network, format!("No server named {} could be found.", remote.host().name()))
        .hint(format!("Check that you are online and that the name is spelled right.{alias}"))
}

pub(crate) fn incomplete(remote: &Remote) -> Error {
    Error::new(Code::Network, format!("{} sent only part of the repository.", remote.host()))
        .hint("Try again. If it keeps happening, clone it yourself and add its folder.")
}

pub(crate) fn unwritable(clone: &Path, cause: impl Display) -> Error {
    Error::io("save the repository in", clone, cause)
        .or_hint("Check that the disk has free space and that you may write to that folder.")
}

/// The failures that a test cannot bring about with a server on loopback, in libgit2's words.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::RepoAddress;

    const HTTPS: &str = "https://github.com/ds300/labs.git";

    fn remote(url: &str) -> Remote {
        let Ok(RepoAddress::Remote(remote)) = RepoAddress::from_stored(url) else { panic!("{url} is no remote") };
        remote
    }

    #[track_caller]
    fn check((code, class): (ErrorCode, ErrorClass), message: &str, expected: Code) -> Error {
        let stop = explain(&git2::Error::new(code, class, message), &remote(HTTPS));
        let AttemptError::Failed(error) = stop else { panic!("{message} is {stop:?}") };
        assert_eq!(error.code, expected, "{message}");
        error
    }

    fn plain(class: ErrorClass) -> (ErrorCode, ErrorClass) {
        (ErrorCode::GenericError, class)
    }

    #[test]
    fn a_full_disk_is_not_blamed_on_the_network() {
        check(plain(ErrorClass::Os), "cannot extend packfile 'pack': No space left on device", Code::Storage);
    }

    #[test]
    fn a_refused_connection_is_said_once() {
        let error = check(plain(ErrorClass::Os), "failed to connect to github.com: Connection refused", Code::Network);
        assert_eq!(error.message, "Could not connect to github.com: Connection refused.");
    }

    #[test]
    fn a_hang_is_a_timeout_under_tls() {
        check(plain(ErrorClass::Os), "SSL error: syscall failure: Resource temporarily unavailable", Code::Timeout);
    }

    #[test]
    fn githubs_blocked_ssh_port_has_two_ways_around_it() {
        let hint = |url| suggest_another_port(timed_out(&remote(url)), &remote(url)).hint;
        let around = format!("ssh://git@ssh.github.com:443/ds300/labs.git or {HTTPS}");
        assert!(hint("git@github.com:ds300/labs.git").ends_with(&around));
        assert_eq!(hint("ssh://git@ssh.github.com:443/ds300/labs.git"), CHECK_CONNECTION);
    }
}
