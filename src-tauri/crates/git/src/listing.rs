//! A commit's files with their sizes. The head's is kept, so that a reader walks no tree and a pull only what changed.

use std::path::Path;

use git2::{ObjectType, Oid, Repository};
use lectern_types::{BlobId, Entry, EntryKind, Limits, Result};

use crate::Sidecar;
use crate::limits::Limit;
use crate::objects::to_blob_id;
use crate::tree::{self, Leaf, Unlisted, Walk};

const NAME: &str = "listing";
const VERSION: u32 = 1;
const KINDS: [EntryKind; 3] = [EntryKind::File, EntryKind::Symlink, EntryKind::Submodule];

/// A path, the index of its kind in [`KINDS`], its id and its size.
type Row<'a> = (&'a str, usize, &'a [u8], u64);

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
        let (Walk { leaves, mut shared, is_regular }, mut entries) = beside.map_or_else(whole, Ok)?;

        let database = repository.odb()?;
        let sized = |Leaf { path, kind, id }| {
            let known = entries.binary_search_by(|it| it.path.cmp(&path)).ok().map(|at| &entries[at]);
            let size = match known.filter(|it| (it.kind, it.blob) == (kind, to_blob_id(id))) {
                Some(known) => known.size,
                None if kind == EntryKind::Submodule => 0,
                None => match database.read_header(id)? {
                    (size, ObjectType::Blob) => size as u64,
                    _ => return Err(git2::Error::from_str("a file's id is not that of a file")),
                },
            };
            Ok(Entry { path, kind, blob: to_blob_id(id), size })
        };
        let walked: Vec<Entry> = leaves.into_iter().map(sized).collect::<std::result::Result<_, _>>()?;

        shared.sort_unstable();
        let mut shared = shared.iter().peekable();
        entries.retain(|entry| {
            while shared.next_if(|folder| !entry.path.starts_with(*folder) && **folder < entry.path).is_some() {}
            shared.peek().is_some_and(|folder| entry.path.starts_with(*folder))
        });
        entries.extend(walked);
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
        let ((commit, is_regular, count), mut rest): ((&[u8], bool, usize), _) =
            postcard::take_from_bytes(&bytes).ok()?;
        let mut entries = Vec::with_capacity(count.min(rest.len()));
        while !rest.is_empty() {
            let ((path, kind, blob, size), after): (Row<'_>, _) = postcard::take_from_bytes(rest).ok()?;
            entries.push(Entry {
                path: path.to_owned(),
                kind: *KINDS.get(kind)?,
                blob: BlobId(blob.try_into().ok()?),
                size,
            });
            rest = after;
        }
        Some(Self { commit: Oid::from_bytes(commit).ok()?, entries, is_regular })
    }

    pub fn keep(&self, clone: &Path) {
        let row = |bytes, entry: &Entry| {
            let kind = KINDS.iter().take_while(|&&kind| kind != entry.kind).count();
            postcard::to_extend::<Row<'_>, _>(&(&entry.path, kind, &entry.blob.0, entry.size), bytes)
        };
        let head = postcard::to_allocvec(&(self.commit.as_bytes(), self.is_regular, self.entries.len()));
        if let Ok(bytes) = head.and_then(|head| self.entries.iter().try_fold(head, row)) {
            Sidecar::write(clone, NAME, VERSION, &[bytes]);
        }
    }
}
