//! Repositories on disk: clones, local folders, and `cache.db`, which holds what is known about each blob.
//!
//! Everything here can be lost and made again. The library knows a repository by its id, and nothing of its row.

mod cache;
mod folder;
mod pull;
mod snapshot;

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use lectern_git::Source;
use lectern_types::{Cancel, Code, Error, RepoId, Result};
use parking_lot::Mutex;

use crate::cache::Cache;
pub use crate::pull::{Pull, PullOutcome};
pub use crate::snapshot::Snapshot;

/// How long a walk of a local folder serves the meter and completion, which ask at every key.
const RECENT: Duration = Duration::from_secs(3);

/// Which snapshot of which repository.
#[derive(Clone, Debug, PartialEq)]
pub enum Version {
    Commit(String),
    Folder(PathBuf),
}

impl Version {
    /// From a repository's stored address and the commit of its last pull.
    pub fn of(url: &str, commit: Option<&str>) -> Option<Self> {
        match Source::from_stored(url).ok()? {
            Source::Folder(path) => Some(Self::Folder(path)),
            Source::Remote(_) => commit.map(|commit| Self::Commit(commit.to_owned())),
        }
    }
}

/// How new a local folder's snapshot must be. A commit's never ages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Recent,
    Now,
}

impl Freshness {
    /// Runs `work`, and again on a new snapshot if a local file was saved meanwhile: its count is no longer its own.
    pub fn until_unchanged<T>(self, work: impl Fn(Self) -> Result<T>) -> Result<T> {
        let again = |error: Error| if error.code == Code::FileChanged { work(Self::Now) } else { Err(error) };
        work(self).or_else(again).or_else(again)
    }
}

/// One repository's latest snapshot. It has a lock of its own, so that many who ask at once make it once.
type Slot = Arc<Mutex<Option<(Version, Instant, Arc<Snapshot>)>>>;

pub struct Library {
    repos: PathBuf,
    cache: Arc<Cache>,
    snapshots: Mutex<HashMap<RepoId, Slot>>,
}

impl Library {
    /// `home` is the data folder.
    pub fn open(home: &Path) -> Self {
        let cache = Arc::new(Cache::open(&home.join("cache.db")));
        Self { repos: home.join("repos"), cache, snapshots: Mutex::default() }
    }

    /// A library that keeps its clones below another folder, and shares this one's cache.
    pub fn beside(&self, home: &Path) -> Self {
        Self { repos: home.join("repos"), cache: self.cache.clone(), snapshots: Mutex::default() }
    }

    fn place(&self, repo: RepoId) -> PathBuf {
        self.repos.join(repo.to_string())
    }

    /// Whether a pulled version is still there to be read.
    pub fn holds(&self, repo: RepoId, version: &Version) -> bool {
        match version {
            Version::Commit(_) => self.place(repo).is_dir(),
            Version::Folder(_) => true,
        }
    }

    pub fn snapshot(&self, repo: RepoId, version: &Version, freshness: Freshness) -> Result<Arc<Snapshot>> {
        let slot = self.snapshots.lock().entry(repo).or_default().clone();
        let mut slot = slot.lock();
        let serves = |(known, made, _): &&(Version, Instant, Arc<Snapshot>)| {
            let recent = freshness == Freshness::Recent && made.elapsed() < RECENT;
            known == version && (matches!(version, Version::Commit(_)) || recent)
        };
        if let Some((.., snapshot)) = slot.as_ref().filter(serves) {
            return Ok(snapshot.clone());
        }
        let made = match version {
            Version::Commit(commit) => Snapshot::of_commit(self.place(repo), commit, self.cache.clone())?,
            Version::Folder(path) => Snapshot::of_folder(path.clone(), self.cache.clone())?,
        };
        // A folder that has not changed keeps its snapshot, and with it all that has been learned and filtered.
        let unchanged = slot.take().filter(|(known, _, old)| known == version && old.entries() == made.entries());
        let snapshot = unchanged.map_or_else(|| Arc::new(made), |(.., old)| old);
        *slot = Some((version.clone(), Instant::now(), snapshot.clone()));
        Ok(snapshot)
    }

    /// Deletes a repository's clone. A local folder itself is never touched.
    pub fn remove(&self, repo: RepoId) -> Result<()> {
        let _lock = self.lock(repo, &Cancel::default())?;
        self.snapshots.lock().remove(&repo);
        match fs::remove_dir_all(self.place(repo)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::io("remove", &self.place(repo), cause)),
            _ => Ok(()),
        }
    }

    /// Waits until no other thread or process is changing this repository. The lock ends with the file, or the process.
    fn lock(&self, repo: RepoId, cancel: &Cancel) -> Result<File> {
        let locks = self.repos.with_file_name("locks");
        let path = locks.join(repo.to_string());
        let file = (fs::create_dir_all(&locks).and_then(|()| File::create(&path)))
            .map_err(|cause| Error::io("create", &path, cause))?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(50)),
                Err(TryLockError::Error(cause)) => return Err(Error::io("lock", &path, cause)),
            }
            cancel.check()?;
        }
    }
}

fn clone_lost(cause: &Error) -> Error {
    Error::new(Code::NotPulled, format!("The local copy cannot be read. {cause}")).hint("Pull it again.")
}
