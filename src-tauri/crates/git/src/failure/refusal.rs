//! The ways in which a server refuses a credential, and their messages.

use lectern_types::{Code, Error, one_line};

use crate::Remote;

/// How GitHub, GitLab, Bitbucket and git say that a repository does not exist.
const NO_REPOSITORY: &[&str] =
    &["repository not found", "could not be found", "does not exist", "does not appear to be a git repository"];
const LONGEST_QUOTE: usize = 300;

/// A refusal after which another credential may still work. Ordered from least to most informative.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Refusal {
    /// The key could not be read, or cannot sign.
    Unusable,
    NotAccepted,
    NotFound,
    /// HTTP 403. GitHub gives its reason in the body, which libgit2 does not pass on.
    Forbidden,
    Said(String),
    SingleSignOn,
}

impl Refusal {
    /// Reads what a server wrote in place of the repository's refs.
    pub fn from_complaint(complaint: &str) -> Self {
        let lower = complaint.to_lowercase();
        if lower.contains("saml sso") {
            Self::SingleSignOn
        } else if NO_REPOSITORY.iter().any(|phrase| lower.contains(phrase)) {
            Self::NotFound
        } else {
            // This may be printed to a terminal, which would obey control characters.
            Self::Said(one_line(complaint).chars().take(LONGEST_QUOTE).collect())
        }
    }

    pub fn in_brief(&self) -> &'static str {
        match self {
            Self::Unusable => "cannot be used",
            Self::NotAccepted => "not accepted",
            Self::NotFound => "accepted, but it sees no such repository",
            Self::Forbidden | Self::Said(_) => "denied access",
            Self::SingleSignOn => "not authorised for SAML SSO",
        }
    }
}

/// Code hosts answer alike for a private and a missing repository, so these messages name both causes.
pub(crate) fn refused(refusal: &Refusal, remote: &Remote) -> Error {
    let host = remote.host();
    let credential = if remote.is_ssh() { "key" } else { "token" };
    let add_one = format!("Check the address for typos, and add a {credential} that has access to the repository.");
    let authorise = format!("authorise the {credential} for that organisation in your account's settings on {host}");
    match refusal {
        Refusal::Unusable | Refusal::NotAccepted if remote.is_ssh() => {
            let message =
                format!("{host} asks for an SSH key that it knows: the repository is private, or it does not exist.");
            Error::new(Code::AuthFailed, message).hint(format!(
                "Add an SSH key, and give its public half to your account there. SSH needs one even for a public \
                 repository, and HTTPS does not: {}",
                remote.https_address()
            ))
        }
        Refusal::Unusable | Refusal::NotAccepted => {
            login_needed(remote).hint(format!("{add_one} Tokens expire, and most hosts take no account's password."))
        }
        Refusal::NotFound => {
            Error::new(Code::RepoNotFound, format!("There is no repository at {remote}, or it is private."))
                .hint(add_one)
        }
        Refusal::Forbidden => {
            login_needed(remote).hint(format!("{add_one} If its organisation uses SAML SSO, {authorise}."))
        }
        Refusal::Said(words) => {
            Error::new(Code::AuthFailed, format!("{host} refused the pull: “{words}”")).hint(add_one)
        }
        Refusal::SingleSignOn => {
            Error::new(Code::AuthFailed, "The organisation that owns this repository requires SAML SSO.")
                .hint(format!("Sign in to it, {authorise}, and try again."))
        }
    }
}

/// The error for a refusal by a server that did not ask for a login.
pub(crate) fn refused_outright(refusal: &Refusal, remote: &Remote) -> Error {
    refused(refusal, remote)
        .hint("Check the address for typos, and that you have been given access. The server may need a VPN.")
}

fn login_needed(remote: &Remote) -> Error {
    let message = format!("{} asks for a login: the repository is private, or it does not exist.", remote.host());
    Error::new(Code::AuthFailed, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ssh_server_says_not_found_in_its_own_words() {
        for words in ["ERROR: Repository not found.\n", "fatal: 'labs' does not appear to be a git repository\n"] {
            assert_eq!(Refusal::from_complaint(words), Refusal::NotFound);
        }
    }

    #[test]
    fn other_words_are_quoted_on_one_line_without_control_characters() {
        assert_eq!(Refusal::from_complaint("Account\r\n\x07 blocked.\n"), Refusal::Said("Account blocked.".into()));
    }
}
