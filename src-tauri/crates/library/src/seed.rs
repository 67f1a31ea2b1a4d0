//! Starting a new clone from one that is on the disk already.

use std::path::Path;
use std::{fs, io};

use lectern_types::{Cancel, Error, RepoId, Result};

use crate::Library;

impl Library {
    /// Copies the clone of `original` to `copy`, with no network.
    ///
    /// `keep` stores the outcome. It runs while neither clone can change, and not at all if the original is changing.
    pub fn seed(&self, original: RepoId, copy: RepoId, keep: impl FnOnce() -> Result<()>) -> Result<()> {
        // A clone that is half copied must not pass for a whole one, so it is made under a name that no row has.
        let unfinished = RepoId::random();
        let lock = |repo| self.locks.wait_for(repo, &Cancel::default());
        let Some(_original) = self.locks.try_for(original)? else { return Ok(()) };
        let _locks = (lock(copy)?, lock(unfinished)?);
        let from = self.repo_folder(original);
        let half = self.repo_folder(unfinished);
        let to = self.repo_folder(copy);
        if from.is_dir()
            && let Err(cause) = copy_folder(&from, &half).and_then(|()| lectern_git::rename(&half, &to))
        {
            _ = fs::remove_dir_all(&half);
            return Err(Error::io("copy the clone in", &from, cause).or_hint("Pull it instead."));
        }
        keep()
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let kind = entry.file_type()?;
        let from = entry.path();
        let to = to.join(entry.file_name());
        // Git never changes a pack or its index, so two clones can share the bytes.
        let shareable = from.extension().is_some_and(|extension| extension == "pack" || extension == "idx");
        if kind.is_dir() {
            copy_folder(&from, &to)?;
        } else if kind.is_file() && !(shareable && fs::hard_link(&from, &to).is_ok()) {
            // A catalog that is being written has a name that soon goes.
            fs::copy(&from, &to).or_else(|cause| if from.exists() { Err(cause) } else { Ok(0) })?;
        }
    }
    Ok(())
}
