//! Repositories on disk: clones, local folders, and `cache.db`, which holds what is known about each blob.
//!
//! All of it can be made again while its remote lasts. The library knows a repository by its id, and nothing of its row.

mod cache;
mod cleanup;
mod extract;
mod feed;
mod folder;
mod label;
mod locks;
mod models;
mod network;
mod pull;
mod scan;
mod search;
mod seed;
mod snapshot;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

pub use lectern_git::{Change, Commit, History, blob_id};
use lectern_git::{RepoAddress, UserSettings};
use lectern_types::{Code, Error, Limits, RepoId, Result};
use parking_lot::Mutex;
use tempfile::TempDir;

use crate::cache::Cache;
pub use crate::cache::RowKind;
pub use crate::extract::serve_extraction;
pub use crate::feed::FeedAddress;
pub use crate::label::Label;
use crate::locks::Locks;
pub use crate::models::{DOWNLOADABLE_MODELS, DownloadableModel, SentenceModel};
pub use crate::pull::{Pull, PullOutcome};
pub use crate::scan::Scanned;
pub use crate::search::{Found, Hit, IndexWait, Scope, search};
pub use crate::snapshot::Snapshot;

/// How long a walk of a local folder is reused by the token meter and completion, which ask at every keystroke.
const RECENT: Duration = Duration::from_secs(3);

const SCRATCH_PREFIX: &str = "scratch-";

/// Which snapshot of which repository.
#[derive(Clone, Debug, PartialEq)]
pub enum Version {
    Commit(String),
    Folder(PathBuf),
}

impl Version {
    /// From a repository's stored address and the commit of its last pull.
    pub fn of(url: &str, commit: Option<&str>) -> Option<Self> {
        match RepoAddress::from_stored(url).ok()? {
            RepoAddress::Folder(path) => Some(Self::Folder(path)),
            RepoAddress::Remote(_) => commit.map(|commit| Self::Commit(commit.to_owned())),
        }
    }
}

/// How new a local folder's snapshot must be. A commit's never ages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Recent,
    Now,
    /// Made now, and holding the bytes of the files that were just written, so that a growing log cannot change under it.
    Frozen,
}

impl Freshness {
    /// Runs `work`, and again on a new snapshot if a local file was saved meanwhile: its count is no longer its own.
    pub fn until_unchanged<T>(self, work: impl Fn(Self) -> Result<T>) -> Result<T> {
        let again = |error: Error| if error.code == Code::FileChanged { work(Self::Frozen) } else { Err(error) };
        work(self).or_else(again).or_else(again)
    }
}

/// One repository's latest snapshot. It has a lock of its own, so that many who ask at once make it once.
type Slot = Arc<Mutex<Option<(Version, Instant, Arc<Snapshot>)>>>;

/// The cache and the readers that all snapshots share.
struct Tools {
    cache: Cache,
    extractor: PathBuf,
    reads: AtomicUsize,
    data_folder: PathBuf,
    git_settings: UserSettings,
}

pub struct Library {
    home: PathBuf,
    locks: Locks,
    tools: Arc<Tools>,
    snapshots: Mutex<HashMap<RepoId, Slot>>,
    sentence_model: Mutex<Option<Arc<SentenceModel>>>,
    /// How many files a local folder may hold.
    most_files: AtomicU32,
    /// Last, so that the snapshots have let go of their files when it is removed.
    _scratch: Option<TempDir>,
}

impl Library {
    /// `home` is the data folder, and `extractor` a program whose `main` begins with [`serve_extraction`].
    pub fn open(home: &Path, extractor: PathBuf, git_settings: UserSettings) -> Self {
        let cache = Cache::open(&home.join("cache.db"));
        let tools = Tools { cache, extractor, reads: AtomicUsize::new(0), data_folder: home.to_owned(), git_settings };
        Self::at(home.to_owned(), Arc::new(tools), None)
    }

    /// How many times a file has been read for its text, by which a test or a benchmark sees that work was spared.
    pub fn files_read(&self) -> usize {
        self.tools.reads.load(Ordering::Relaxed)
    }

    /// A library that shares this one's cache, and whose clones go when it is dropped.
    pub fn scratch(&self) -> Result<Self> {
        let name = format!("{SCRATCH_PREFIX}{}", RepoId::random());
        let folder = tempfile::Builder::new().prefix(&name).rand_bytes(0).tempdir_in(&self.home);
        let folder = folder.map_err(|cause| Error::io("write to", &self.home, cause))?;
        Ok(Self::at(folder.path().to_owned(), self.tools.clone(), Some(folder)))
    }

    fn at(home: PathBuf, tools: Arc<Tools>, _scratch: Option<TempDir>) -> Self {
        let most_files = Limits::default().files.into();
        let (snapshots, sentence_model) = Default::default();
        Self { locks: Locks::new(&home), home, tools, snapshots, sentence_model, most_files, _scratch }
    }

    /// A local folder is walked outside pulls too, so the library keeps its limit.
    pub fn limit_folders(&self, limits: Limits) {
        self.most_files.store(limits.files, Ordering::Relaxed);
    }

    fn repo_folder(&self, repo: RepoId) -> PathBuf {
        self.home.join("repos").join(repo.to_string())
    }

    /// Whether a pulled version is still there to be read.
    pub fn holds(&self, repo: RepoId, version: &Version) -> bool {
        match version {
            Version::Commit(_) => self.repo_folder(repo).is_dir(),
            Version::Folder(_) => true,
        }
    }

    /// No pull compacts the commit away while the lock is held. Absent where no lock can be made, as on a full disk.
    pub fn lock_commit(&self, repo: RepoId, commit: &str) -> Option<std::fs::File> {
        self.locks.read(repo, commit)
    }

    pub fn snapshot(&self, repo: RepoId, version: &Version, freshness: Freshness) -> Result<Arc<Snapshot>> {
        let slot = self.snapshots.lock().entry(repo).or_default().clone();
        let mut slot = slot.lock();
        let serves = |(known, made, _): &&(Version, Instant, Arc<Snapshot>)| {
            let is_fresh = freshness == Freshness::Recent && made.elapsed() < RECENT;
            known == version && (matches!(version, Version::Commit(_)) || is_fresh)
        };
        if let Some((.., snapshot)) = slot.as_ref().filter(serves) {
            return Ok(snapshot.clone());
        }
        let made = Snapshot::open(self, repo, version, freshness)?;
        // A folder that has not changed keeps its snapshot, and with it all that has been learned and filtered.
        let is_same = |old: &Snapshot| !old.is_frozen() && !made.is_frozen() && old.entries() == made.entries();
        let unchanged = slot.take().filter(|(known, _, old)| known == version && is_same(old));
        let snapshot = unchanged.map_or_else(|| Arc::new(made), |(.., old)| old);
        *slot = Some((version.clone(), Instant::now(), snapshot.clone()));
        Ok(snapshot)
    }
}
