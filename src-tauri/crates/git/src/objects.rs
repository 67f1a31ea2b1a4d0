//! Reads commits and files from a bare clone.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use git2::{ErrorClass, ErrorCode, ObjectType, Oid, Repository};
use lectern_types::{BlobId, Code, Entry, EntryKind, Error, Limits, Result};

use crate::history::Reach;
use crate::libgit2;
use crate::limits::{Limit, file_too_large};
use crate::tree::{self, Leaf, Unlisted};

/// A file that a reader leaves in a clone where it met a corrupt object. A fetch only checks that objects are there,
/// as reading them all would take seconds; this tells it to start afresh.
pub(crate) const DAMAGE_MARK: &str = "damaged";

/// A bare clone, opened for reading. It can move to another thread but not be shared: open one for each.
pub struct Objects {
    repository: Repository,
}

impl Objects {
    pub fn open(clone: &Path) -> Result<Self> {
        libgit2::configure();
        match Repository::open_bare(clone) {
            Ok(repository) => Ok(Self { repository }),
            Err(cause) => Err(unreadable(&cause)),
        }
    }

    pub fn has_commit(&self, commit: &str) -> bool {
        Oid::from_str(commit).is_ok_and(|id| self.repository.find_commit(id).is_ok())
    }

    /// The commit's files, symbolic links and submodules, sorted by the bytes of their paths.
    pub fn entries(&self, commit: &str) -> Result<Vec<Entry>> {
        let database = self.repository.odb().map_err(|cause| self.failed(&cause))?;
        let entry = |Leaf { path, kind, id }| {
            let size = match kind {
                EntryKind::Submodule => 0,
                _ => database.read_header(id).map_err(|cause| self.failed(&cause))?.0,
            };
            Ok(Entry { path, kind, blob: to_blob_id(id), size: size as u64 })
        };
        self.leaves(commit)?.into_iter().map(entry).collect()
    }

    /// The paths that were added, removed or given other content between two commits, sorted.
    pub fn changed(&self, old: &str, new: &str) -> Result<Vec<String>> {
        let (old, new) = (self.leaves(old)?, self.leaves(new)?);
        let paths: BTreeSet<&String> = missing_from(&old, &new).chain(missing_from(&new, &old)).collect();
        Ok(paths.into_iter().cloned().collect())
    }

    pub fn read(&self, blob: BlobId) -> Result<Vec<u8>> {
        let blob = Oid::from_bytes(&blob.0).and_then(|id| self.repository.find_blob(id));
        blob.map(|blob| blob.content().to_vec()).map_err(|cause| self.failed(&cause))
    }

    /// The commit that was fetched last, if the clone still holds all of it.
    pub(crate) fn whole_head(&self) -> Option<Oid> {
        let head = self.repository.refname_to_id("HEAD").ok()?;
        (!self.repository.path().join(DAMAGE_MARK).exists() && self.is_whole(head)).then_some(head)
    }

    pub(crate) fn reach(&self, head: Oid, depth: u32) -> Reach {
        Reach::of(&self.repository, head, depth)
    }

    fn is_whole(&self, commit: Oid) -> bool {
        let (Ok(leaves), Ok(database)) = (tree::leaves(&self.repository, commit, None), self.repository.odb()) else {
            return false;
        };
        leaves.iter().all(|leaf| leaf.kind == EntryKind::Submodule || database.exists(leaf.id))
    }

    /// Whether every folder and file of a commit that has just arrived is present. Fails if it is over a limit.
    pub(crate) fn admits(&self, commit: Oid, limits: &Limits) -> Result<bool> {
        let (leaves, database) = match (tree::leaves(&self.repository, commit, Some(limits)), self.repository.odb()) {
            (Ok(leaves), Ok(database)) => (leaves, database),
            (Err(Unlisted::TooLarge(error)), _) => return Err(error),
            _ => return Ok(false),
        };
        for leaf in leaves.iter().filter(|leaf| leaf.kind != EntryKind::Submodule) {
            let Ok((size, ObjectType::Blob)) = database.read_header(leaf.id) else { return Ok(false) };
            if size as u64 > Limit::FileSize.most(limits) {
                return Err(file_too_large(&format!("“{}”", leaf.path.escape_debug()), limits));
            }
        }
        Ok(true)
    }

    /// The longest start of `path` that is a folder in the commit.
    pub(crate) fn deepest_folder(&self, commit: Oid, path: &str) -> Option<String> {
        let root = self.repository.find_commit(commit).ok()?.tree().ok()?;
        let is_folder =
            |path: &&str| root.get_path(Path::new(path)).is_ok_and(|entry| entry.kind() == Some(ObjectType::Tree));
        std::iter::successors(Some(path), |path| Some(path.rsplit_once('/')?.0)).find(is_folder).map(str::to_owned)
    }

    fn leaves(&self, commit: &str) -> Result<Vec<Leaf>> {
        let commit = Oid::from_str(commit).map_err(|cause| unreadable(&cause))?;
        tree::leaves(&self.repository, commit, None).map_err(|unlisted| match unlisted {
            Unlisted::TooLarge(error) => error,
            Unlisted::Unreadable(cause) => self.failed(&cause),
        })
    }

    fn failed(&self, cause: &git2::Error) -> Error {
        if cause.code() != ErrorCode::NotFound && matches!(cause.class(), ErrorClass::Zlib | ErrorClass::Odb) {
            // Best effort: the error below is the one to report.
            let _ = fs::write(self.repository.path().join(DAMAGE_MARK), "");
        }
        unreadable(cause)
    }
}

/// The id that git gives to a file with these bytes.
pub fn blob_id(bytes: &[u8]) -> BlobId {
    libgit2::configure();
    to_blob_id(Oid::hash_object(ObjectType::Blob, bytes).expect("a blob is a kind of object that can be hashed"))
}

pub(crate) fn to_blob_id(id: Oid) -> BlobId {
    BlobId(id.as_bytes().try_into().expect("libgit2 is built for SHA-1 ids alone"))
}

/// The paths of the leaves that `others`, which is sorted, does not hold unchanged.
fn missing_from<'a>(leaves: &'a [Leaf], others: &'a [Leaf]) -> impl Iterator<Item = &'a String> {
    let is_held =
        |leaf: &Leaf| others.binary_search_by(|other| other.path.cmp(&leaf.path)).is_ok_and(|at| others[at] == *leaf);
    leaves.iter().filter(move |leaf| !is_held(leaf)).map(|leaf| &leaf.path)
}

fn unreadable(cause: &git2::Error) -> Error {
    let error = match cause.code() {
        ErrorCode::NotFound => {
            Error::new(Code::NotPulled, "Lectern's copy of this repository is missing or incomplete.")
        }
        _ => {
            Error::new(Code::Storage, format!("Lectern's copy of this repository cannot be read: {}.", cause.message()))
        }
    };
    error.hint("Pull the repository again.")
}
