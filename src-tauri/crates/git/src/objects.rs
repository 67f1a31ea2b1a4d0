//! Reads commits and files from a bare clone.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use git2::{ErrorClass, ErrorCode, ObjectType, Oid, Repository};
use lectern_types::{BlobId, Code, Entry, Error, Result};

use crate::listing::Listing;
use crate::tree::{self, Unlisted};
use crate::{libgit2, seal};

/// A file that a reader leaves in a clone where it met a corrupt object. A fetch only checks that objects are there,
/// as reading them all would take seconds; this tells it to start afresh.
pub(crate) const DAMAGE_MARK: &str = "damaged";

/// A bare clone, opened for reading. It can move to another thread but not be shared: open one for each.
pub struct Objects {
    pub(crate) repository: Repository,
}

impl Objects {
    pub fn open(clone: &Path) -> Result<Self> {
        libgit2::configure();
        Ok(Self { repository: Repository::open_bare(clone).map_err(|cause| unreadable(&cause))? })
    }

    pub fn has_commit(&self, commit: &str) -> bool {
        Oid::from_str(commit).is_ok_and(|id| self.repository.find_commit(id).is_ok())
    }

    /// The commit's files, symbolic links and submodules, sorted by the bytes of their paths.
    pub fn entries(&self, commit: &str) -> Result<Vec<Entry>> {
        let commit = Oid::from_str(commit).map_err(|cause| unreadable(&cause))?;
        self.repository.find_commit(commit).map_err(|cause| self.failed(&cause))?;
        match Listing::kept(self.repository.path()) {
            Some(kept) if kept.commit == commit => Ok(kept.entries),
            other => Listing::of(&self.repository, commit, other, None)
                .map(|it| it.entries)
                .map_err(|why| self.unlisted(why)),
        }
    }

    /// The paths that were added, removed or given other content between two commits, sorted.
    pub fn changed(&self, old: &str, new: &str) -> Result<Vec<String>> {
        let id = |commit| Oid::from_str(commit).map_err(|cause| unreadable(&cause));
        let leaves = |commit, beside| {
            let walk = tree::walk(&self.repository, id(commit)?, Some(id(beside)?), None);
            walk.map(|walk| walk.leaves.into_iter().collect::<HashSet<_>>()).map_err(|why| self.unlisted(why))
        };
        let (old, new) = (leaves(old, new)?, leaves(new, old)?);
        let paths: BTreeSet<&String> = old.symmetric_difference(&new).map(|leaf| &leaf.path).collect();
        Ok(paths.into_iter().cloned().collect())
    }

    pub fn read(&self, blob: BlobId) -> Result<Vec<u8>> {
        let blob = Oid::from_bytes(&blob.0).and_then(|id| self.repository.find_blob(id));
        blob.map(|blob| blob.content().to_vec()).map_err(|cause| self.failed(&cause))
    }

    /// The commit that was fetched last, if the clone still holds all of it.
    pub(crate) fn whole_head(&self) -> Option<Oid> {
        let head = self.repository.refname_to_id("HEAD").ok()?;
        let clone = self.repository.path();
        if clone.join(DAMAGE_MARK).exists() {
            return None;
        }
        if !seal::is_intact(clone) || Listing::kept(clone).is_none_or(|kept| kept.commit != head) {
            Listing::of(&self.repository, head, None, None).ok()?.keep(clone);
            seal::set(clone);
        }
        Some(head)
    }

    /// Checks every object of a sealed head, and removes the seal if one is bad.
    pub(crate) fn is_damaged_despite_seal(&self) -> bool {
        let clone = self.repository.path();
        let head = self.repository.refname_to_id("HEAD");
        let is_bad = |head| Listing::of(&self.repository, head, None, None).is_err();
        seal::is_intact(clone) && head.is_ok_and(is_bad) && seal::remove(clone)
    }

    /// The longest start of `path` that is a folder in the commit.
    pub(crate) fn deepest_folder(&self, commit: Oid, path: &str) -> Option<String> {
        let root = self.repository.find_commit(commit).ok()?.tree().ok()?;
        let is_folder =
            |path: &&str| root.get_path(Path::new(path)).is_ok_and(|entry| entry.kind() == Some(ObjectType::Tree));
        std::iter::successors(Some(path), |path| Some(path.rsplit_once('/')?.0)).find(is_folder).map(str::to_owned)
    }

    fn unlisted(&self, why: Unlisted) -> Error {
        match why {
            Unlisted::TooLarge(error) => error,
            Unlisted::Unreadable(cause) => self.failed(&cause),
        }
    }

    fn failed(&self, cause: &git2::Error) -> Error {
        if cause.code() != ErrorCode::NotFound && matches!(cause.class(), ErrorClass::Zlib | ErrorClass::Odb) {
            // Best effort: the fault that led here is the one to report.
            _ = fs::write(self.repository.path().join(DAMAGE_MARK), "");
        }
        // What is missing may be of a commit that was compacted away, which is no damage. The next fetch finds out.
        seal::remove(self.repository.path());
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
