//! OS file locks, which order the window, the command and their threads. A lock ends with its file or its process.
//!
//! `locks/<repo>` is held by whoever changes a repository's folder. `locks/<repo>.<commit>` is shared by that commit's
//! readers, so that compaction and cleanup can spare it.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use lectern_types::{Cancel, Error, RepoId, Result};

/// The lock of whoever downloads or removes a sentence model.
pub(crate) const MODELS: &str = "models";

pub(crate) struct Locks(PathBuf);

impl Locks {
    pub fn new(home: &Path) -> Self {
        Self(home.join("locks"))
    }

    /// Waits for an exclusive lock: a repository's id, or [`MODELS`].
    pub fn wait_for(&self, name: impl Display, cancel: &Cancel) -> Result<File> {
        loop {
            if let Some(held) = self.try_for(&name)? {
                return Ok(held);
            }
            cancel.check()?;
            thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn try_for(&self, name: impl Display) -> Result<Option<File>> {
        let (file, path) = self.open(&name.to_string())?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::io("lock", &path, cause)),
        }
    }

    /// Locks a commit for reading. `None` where no lock can be made, as on a full disk: reading must still work there.
    pub fn read(&self, repo: RepoId, commit: &str) -> Option<File> {
        loop {
            let (file, path) = self.open(&format!("{repo}.{commit}")).ok()?;
            file.lock_shared().ok()?;
            // Cleanup may have removed the file before it was locked.
            if path.exists() {
                return Some(file);
            }
        }
    }

    /// The commits that someone is reading. The files of those that nobody reads are removed.
    pub fn commits_in_use(&self, repo: RepoId) -> Vec<String> {
        let prefix = format!("{repo}.");
        let in_use = |entry: fs::DirEntry| {
            let commit = entry.file_name().to_str()?.strip_prefix(&prefix)?.to_owned();
            let file = File::open(entry.path()).ok()?;
            if file.try_lock().is_err() {
                return Some(commit);
            }
            _ = fs::remove_file(entry.path());
            None
        };
        fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(in_use).collect()
    }

    fn open(&self, name: &str) -> Result<(File, PathBuf)> {
        let path = self.0.join(name);
        let file = fs::create_dir_all(&self.0).and_then(|()| File::create(&path));
        Ok((file.map_err(|cause| Error::io("create", &path, cause))?, path))
    }
}
