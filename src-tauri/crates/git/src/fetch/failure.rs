//! Words for the ways a fetch fails.

use std::fmt::Display;
use std::path::Path;

use git2::{ErrorClass, ErrorCode};
use lectern_types::{Code, Error};

use crate::Remote;

const FULL_DISK: &[&str] = &["no space left", "quota exceeded", "not enough space"];
/// An SSH server's own words: GitHub's, GitLab's, Bitbucket's and git's.
const NO_REPOSITORY: &[&str] =
    &["repository not found", "could not be found", "does not exist", "does not appear to be a git repository"];
/// A socket that times out under TLS is reported as `EAGAIN`.
const TIMED_OUT: &[&str] = &["timed out", "resource temporarily unavailable"];

const USE_A_FOLDER: &str = "clone it yourself and add its folder";
const CHECK_CONNECTION: &str = "Check your connection, and the VPN if the server needs one, then try again.";
const FREE_SPACE: &str = "Free some disk space and try again.";

/// libgit2 gives most failures the same code, so they are told apart by their text.
pub(super) fn explain(cause: &git2::Error, remote: &Remote) -> Error {
    let host = remote.host();
    let detail = cause.message().trim().trim_end_matches(['.', ':']);
    let lower = detail.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    let over_ssh = remote.scheme().ssh_user().is_some();

    if let Some(status) = lower.strip_prefix("unexpected http status code: ").and_then(|code| code.parse().ok()) {
        refused(status, remote)
    } else if says(FULL_DISK) {
        Error::new(Code::Storage, "The disk is full, so the repository could not be saved.").hint(FREE_SPACE)
    } else if cause.code() == ErrorCode::Timeout || says(TIMED_OUT) {
        timed_out(remote)
    } else if says(&["cannot redirect from"]) {
        Error::new(Code::HostNotAllowed, format!("{host} sent the pull on to another address ({detail})."))
            .hint("If the repository has moved, use its new address. On public Wi-Fi, sign in to the network first.")
    } else if says(&["too many redirects"]) {
        Error::new(Code::Network, format!("{host} redirects the pull in a circle."))
            .hint("Open the repository in your browser and copy its address again.")
    } else if says(&["content-type"]) {
        Error::new(Code::RepoNotFound, format!("{remote} is a web page, not a git repository."))
            .hint("Copy the address that the repository's page gives for cloning.")
    } else if says(&["failed to resolve address"]) {
        unknown_host(remote)
    } else if over_ssh && says(&["known_hosts"]) {
        Error::new(Code::HostKeyUnknown, "Your SSH known_hosts file has a line that cannot be read.")
            .hint(format!("Mend or remove that line. {}", https_instead(remote)))
    } else if over_ssh && cause.code() == ErrorCode::Certificate {
        unknown_host_key(remote)
    } else if cause.code() == ErrorCode::Certificate || (cause.class() == ErrorClass::Ssl && says(&["certificate"])) {
        Error::new(Code::Certificate, format!("The certificate of {host} could not be verified: {detail}."))
            .hint("Check this computer's date. On public Wi-Fi, sign in to the network first.")
    } else if over_ssh && says(NO_REPOSITORY) {
        not_found(remote)
    } else if over_ssh && (cause.code() == ErrorCode::Auth || says(&["authenticat", "agent"])) {
        key_refused(remote)
    } else if cause.code() == ErrorCode::Auth {
        login_needed(remote)
    } else if let Some((_, reason)) = detail.strip_prefix("failed to connect").and_then(|rest| rest.split_once(": ")) {
        Error::new(Code::Network, format!("Could not connect to {host}: {reason}.")).hint(CHECK_CONNECTION)
    } else {
        Error::new(Code::Network, format!("The connection to {host} failed: {detail}.")).hint(CHECK_CONNECTION)
    }
}

fn refused(status: u16, remote: &Remote) -> Error {
    let host = remote.host();
    match status {
        401 | 403 => login_needed(remote),
        404 | 410 => not_found(remote),
        408 | 504 => timed_out(remote),
        429 => Error::new(Code::Network, format!("{host} is getting too many requests from your network."))
            .hint("Wait a few minutes and try again."),
        _ => Error::new(Code::Network, format!("{host} answered with an error (HTTP {status})."))
            .hint("The server may be down. Try again in a few minutes."),
    }
}

/// Code hosts answer alike for a private and a missing repository, so this and [`not_found`] name both.
fn login_needed(remote: &Remote) -> Error {
    let message = format!("{} asks for a login: the repository is private, or it does not exist.", remote.host());
    Error::new(Code::AuthFailed, message).hint(format!(
        "Check the address for typos. If it is private, use its SSH address with a key in your ssh-agent, or {USE_A_FOLDER}."
    ))
}

fn not_found(remote: &Remote) -> Error {
    Error::new(Code::RepoNotFound, format!("There is no repository at {remote}, or it is private."))
        .hint("Check the address for typos, and that you have been given access.")
}

fn key_refused(remote: &Remote) -> Error {
    Error::new(Code::AuthFailed, format!("Your ssh-agent offered no key that {} accepts.", remote.host()))
        .hint(format!("Add your key to the ssh-agent and to your account there. {}", https_instead(remote)))
}

/// libgit2 does not say which of the two it is.
fn unknown_host_key(remote: &Remote) -> Error {
    let message = format!("The SSH host key of {} is not in your known_hosts file, or has changed.", remote.host());
    Error::new(Code::HostKeyUnknown, message)
        .hint(format!("Connect to it once with ssh to check its key. {}", https_instead(remote)))
}

fn https_instead(remote: &Remote) -> String {
    let path = remote.path().trim_start_matches('/');
    format!("A public repository needs no key over HTTPS: https://{}/{path}", remote.host().name())
}

pub(super) fn timed_out(remote: &Remote) -> Error {
    Error::new(Code::Timeout, format!("{} took too long to answer.", remote.host())).hint(CHECK_CONNECTION)
}

pub(super) fn unknown_host(remote: &Remote) -> Error {
    Error::new(Code::Network, format!("No server named {} could be found.", remote.host().name()))
        .hint("Check that you are online and that the name is spelled right.")
}

pub(super) fn incomplete(remote: &Remote) -> Error {
    Error::new(Code::Network, format!("{} sent only part of the repository.", remote.host()))
        .hint(format!("Try again. If it keeps happening, {USE_A_FOLDER}."))
}

pub(super) fn unwritable(clone: &Path, cause: impl Display) -> Error {
    Error::io("save the repository in", clone, cause)
        .hint("Check that the disk has free space and that you may write to that folder.")
}

/// The failures that a test cannot bring about with an HTTP server, in libgit2's and the servers' words.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    const HTTPS: &str = "https://github.com/ds300/labs.git";
    const SSH: &str = "git@github.com:ds300/labs.git";

    #[track_caller]
    fn check(url: &str, (code, class): (ErrorCode, ErrorClass), message: &str, expected: Code) -> Error {
        let Ok(Source::Remote(remote)) = Source::from_stored(url) else { panic!("{url} is no remote") };
        let error = explain(&git2::Error::new(code, class, message), &remote);
        assert_eq!(error.code, expected, "{message}");
        error
    }

    fn plain(class: ErrorClass) -> (ErrorCode, ErrorClass) {
        (ErrorCode::GenericError, class)
    }

    #[test]
    fn a_full_disk_is_not_blamed_on_the_network() {
        check(HTTPS, plain(ErrorClass::Os), "cannot extend packfile 'pack': No space left on device", Code::Storage);
    }

    #[test]
    fn a_refused_connection_is_said_once() {
        let cause = "failed to connect to github.com: Connection refused";
        let error = check(HTTPS, plain(ErrorClass::Os), cause, Code::Network);
        assert_eq!(error.message, "Could not connect to github.com: Connection refused.");
    }

    #[test]
    fn a_hang_is_a_timeout_under_tls_and_ssh() {
        check(
            HTTPS,
            plain(ErrorClass::Os),
            "SSL error: syscall failure: Resource temporarily unavailable",
            Code::Timeout,
        );
        check(SSH, plain(ErrorClass::Ssh), "failed to start SSH session: Timed out waiting on socket", Code::Timeout);
    }

    #[test]
    fn a_bad_certificate_is_told_from_a_broken_handshake() {
        check(HTTPS, (ErrorCode::Certificate, ErrorClass::Ssl), "the SSL certificate is invalid", Code::Certificate);
        check(HTTPS, plain(ErrorClass::Ssl), "SSL error: received early EOF", Code::Network);
    }

    #[test]
    fn an_ssh_server_says_not_found_in_its_own_words() {
        for message in ["ERROR: Repository not found.\n", "fatal: 'agent' does not appear to be a git repository\n"] {
            check(SSH, (ErrorCode::Eof, ErrorClass::Ssh), message, Code::RepoNotFound);
        }
    }

    #[test]
    fn ssh_failures_offer_the_https_address() {
        for (cause, message, code) in [
            ((ErrorCode::Certificate, ErrorClass::Ssh), "invalid or unknown remote ssh hostkey", Code::HostKeyUnknown),
            (plain(ErrorClass::Ssh), "error reading known_hosts: Failed to parse", Code::HostKeyUnknown),
            ((ErrorCode::Auth, ErrorClass::Callback), "no credentials left to try", Code::AuthFailed),
            (plain(ErrorClass::Ssh), "error authenticating: no auth sock variable", Code::AuthFailed),
        ] {
            assert!(check(SSH, cause, message, code).hint.ends_with(HTTPS));
        }
    }
}
