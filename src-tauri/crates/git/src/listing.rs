//! A commit's files with their sizes. The head's is kept, so that a reader walks no tree and a pull only what changed.

use std::path::Path;

use git2::{ObjectType, Oid, Repository};
use lectern_types::{BlobId, Entry, EntryKind, Limits, Result};

use crate::Sidecar;
use crate::limits::Limit;
use crate::tree::{self, Unlisted, Walk};

const NAME: &str = "listing";
const VERSION: u32 = 1;

/// The commit, `is_regular`, and each entry's path, kind, id and size.
type Stored<'a> = (&'a [u8], bool, Vec<(&'a str, EntryKind, &'a [u8], u64)>);

pub(crate) struct Listing {
    pub commit: Oid,
    /// Sorted by path.
    pub entries: Vec<Entry>,
    /// Whether no two entries of a folder have the same name once decoded. Only then can the listing be updated by
    /// path.
    is_regular: bool,
}

impl Listing {
    /// Fails if an object is missing. What the commit shares with `earlier` is taken from there, unchecked.
    pub fn of(
        repository: &Repository,
        commit: Oid,
        earlier: Option<Self>,
        limits: Option<&Limits>,
    ) -> std::result::Result<Self, Unlisted> {
        let beside = earlier.filter(|earlier| earlier.is_regular).and_then(|earlier| {
            let walk = tree::walk(repository, commit, Some(earlier.commit), limits).ok()?;
            walk.is_regular.then_some((walk, earlier.entries))
        });
        let whole = || tree::walk(repository, commit, None, limits).map(|walk| (walk, Vec::new()));
        let (Walk { mut leaves, mut shared, is_regular }, mut entries) = beside.map_or_else(whole, Ok)?;

        let database = repository.odb()?;
        for leaf in &mut leaves {
            let known = entries.binary_search_by(|it| it.path.cmp(&leaf.path)).ok().map(|at| &entries[at]);
            leaf.size = match known.filter(|it| (it.kind, it.blob) == (leaf.kind, leaf.blob)) {
                Some(known) => known.size,
                None if leaf.kind == EntryKind::Submodule => 0,
                None => match database.read_header(Oid::from_bytes(&leaf.blob.0)?)? {
                    (size, ObjectType::Blob) => size as u64,
                    _ => return Err(git2::Error::from_str("a file's id is not that of a file").into()),
                },
            };
        }

        shared.sort_unstable();
        let mut shared = shared.iter().peekable();
        entries.retain(|entry| {
            while shared.next_if(|folder| !entry.path.starts_with(*folder) && **folder < entry.path).is_some() {}
            shared.peek().is_some_and(|folder| entry.path.starts_with(*folder))
        });
        entries.extend(leaves);
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        let listing = Self { commit, entries, is_regular };
        limits.map_or(Ok(()), |limits| listing.check(limits)).map_err(Unlisted::TooLarge)?;
        Ok(listing)
    }

    /// The walk has bounded what it entered, and so its own cost. These limits also hold for the files that it passed over.
    fn check(&self, limits: &Limits) -> Result<()> {
        let paths = || self.entries.iter().map(|entry| entry.path.as_str());
        Limit::Files.check(self.entries.len(), limits)?;
        Limit::NameBytes.check(paths().map(str::len).sum(), limits)?;
        let long = paths().filter(|path| path.len() as u64 > Limit::Depth.most(limits));
        Limit::Depth.check(long.map(|path| path.matches('/').count()).max().unwrap_or(0), limits)
    }

    /// The listing that is cached in a clone, whichever commit it is of.
    pub fn kept(clone: &Path) -> Option<Self> {
        let bytes = Sidecar::open(clone, NAME, VERSION)?.block(0)?;
        let (commit, is_regular, rows): Stored<'_> = postcard::from_bytes(&bytes).ok()?;
        let mut entries = Vec::with_capacity(rows.len());
        for (path, kind, blob, size) in rows {
            entries.push(Entry { path: path.to_owned(), kind, blob: BlobId(blob.try_into().ok()?), size });
        }
        Some(Self { commit: Oid::from_bytes(commit).ok()?, entries, is_regular })
    }

    pub fn keep(&self, clone: &Path) {
        let rows = self.entries.iter().map(|entry| (entry.path.as_str(), entry.kind, &entry.blob.0[..], entry.size));
        if let Ok(bytes) =
            postcard::to_allocvec::<Stored<'_>>(&(self.commit.as_bytes(), self.is_regular, rows.collect()))
        {
            Sidecar::write(clone, NAME, VERSION, &[bytes]);
        }
    }
}
