//! What git knows about a local folder.

use std::path::Path;

use git2::{Repository, RepositoryOpenFlags};

use crate::libgit2;

/// The state of the work tree that a folder is in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkout {
    /// `None` before the first commit.
    pub commit: Option<String>,
    /// `None` when no branch is checked out.
    pub branch: Option<String>,
}

/// Reads the work tree that holds `folder`, and writes nothing. A folder outside any work tree gets the default.
pub fn checkout(folder: &Path) -> Checkout {
    libgit2::configure();
    read(folder).unwrap_or_default()
}

/// The repository whose work tree holds a folder, and the folder's path there: empty, or ending in a slash.
pub(crate) fn open_at(folder: &Path) -> Option<(Repository, String)> {
    let repository = Repository::open_ext(folder, RepositoryOpenFlags::empty(), &[] as &[&Path]).ok()?;
    let (root, folder) = (repository.workdir()?.canonicalize().ok()?, folder.canonicalize().ok()?);
    let prefix = folder.strip_prefix(root).ok()?.iter().map(|name| format!("{}/", name.display())).collect();
    Some((repository, prefix))
}

fn read(folder: &Path) -> Option<Checkout> {
    let (repository, _) = open_at(folder)?;
    let head = repository.find_reference("HEAD").ok()?;
    let branch = head.symbolic_target_bytes().and_then(|name| name.strip_prefix(b"refs/heads/"));
    Some(Checkout {
        commit: repository.refname_to_id("HEAD").ok().map(|id| id.to_string()),
        branch: branch.map(|name| String::from_utf8_lossy(name).into_owned()),
    })
}
