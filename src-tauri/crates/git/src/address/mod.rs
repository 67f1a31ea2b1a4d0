//! From what a student pastes to the place that a repository lives.

mod command;
mod folder;
mod host;
mod login;
mod page;
mod paste;
mod repo_address;
mod site;

use lectern_types::{Code, Error};

pub use folder::BaseFolders;
pub use host::Host;
pub use login::{Login, without_credentials};
pub(crate) use page::names_a_commit;
pub use page::{Page, without_www};
pub use paste::{Pasted, parse};
pub(crate) use repo_address::Scheme;
pub use repo_address::{Remote, RepoAddress};

/// Messages do not quote what was pasted, since any part of a malformed address may be a secret.
fn invalid(message: impl Into<String>) -> Error {
    Error::new(Code::InvalidUrl, message)
        .hint("Paste the repository's address, such as https://github.com/owner/repo, or the path of a folder.")
}
