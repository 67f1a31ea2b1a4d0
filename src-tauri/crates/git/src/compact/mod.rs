//! Keeps a clone from growing with every pull.
//!
//! Each fetch adds a pack. Once the packs are half as large again as what is still needed of the largest, all that is
//! needed goes into one new pack. So the work of repacking is in proportion to what has changed.

mod packs;

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::path::Path;

use foldhash::fast::RandomState;
use git2::{ObjectType, Oid, Repository};
use lectern_types::{BlobId, Result};

use crate::history::Reach;
use crate::incoming::Incoming;
use crate::listing::Listing;
use crate::objects::to_blob_id;
use crate::{failure, libgit2, remove_unfinished, seal};

/// Every look-up may have to search every pack. Git's `gc.autoPackLimit` is the same.
const MOST_PACKS: usize = 50;
/// The memory for the files that are compared with one another in search of deltas.
const WINDOW_BYTES: i64 = 64 << 20;

/// Drops all that is not needed by the commits within `depth` of the clone's head, or by those in `keep`, if that gains
/// enough to be worth the work.
///
/// The new pack is in place before an old one goes, so a kill loses nothing and readers of those commits read on.
/// The caller must keep fetches out meanwhile.
pub fn compact(clone: &Path, depth: u32, keep: &[String]) -> Result<()> {
    libgit2::configure();
    remove_unfinished(clone);
    repack_if_worthwhile(clone, depth, keep).map_err(|cause| {
        let detail =
            cause.downcast_ref::<git2::Error>().map_or_else(|| cause.to_string(), |it| it.message().to_owned());
        failure::unwritable(clone, detail.trim_end_matches('.'))
    })
}

fn repack_if_worthwhile(clone: &Path, depth: u32, keep: &[String]) -> std::result::Result<(), Box<dyn Error>> {
    let repository = Repository::open_bare(clone)?;
    let head = repository.refname_to_id("HEAD")?;
    let old = packs::list(clone)?;
    let Some(largest) = old.iter().max_by_key(|pack| pack.bytes) else { return Ok(()) };
    let total: u64 = old.iter().map(|pack| pack.bytes).sum();
    let is_compact = |is_needed: &dyn Fn(Oid) -> bool| {
        largest.bytes_needed(is_needed).map(|needed| old.len() <= MOST_PACKS && total * 2 <= needed * 3)
    };
    // The head's cached listing usually shows that no repack is needed, without a walk of any tree.
    let listed = Listing::kept(clone).filter(|listing| listing.commit == head).map(|listing| listing.entries);
    let files: HashSet<BlobId, RandomState> = listed.into_iter().flatten().map(|entry| entry.blob).collect();
    if is_compact(&|id| files.contains(&to_blob_id(id)))? {
        return Ok(());
    }

    let held = keep.iter().filter_map(|commit| commit.parse().ok()).filter(|&id| repository.find_commit(id).is_ok());
    let commits: BTreeSet<Oid> = held.chain([head]).chain(Reach::of(&repository, head, depth).commits).collect();
    let needed = Needed::by(&commits, &repository)?;
    // Windows cannot remove a pack that is open.
    drop(repository);
    if is_compact(&|id| needed.ids.contains(&id))? {
        return Ok(());
    }

    let incoming = Incoming::create(clone, Some((head, &[head])))?;
    needed.write_pack(&incoming.path)?;
    let new = packs::list(&incoming.path)?;
    incoming.accept_repacked(&commits)?;
    for pack in old.iter().filter(|old| new.iter().all(|new| new.index.file_name() != old.index.file_name())) {
        // One that a reader holds open on Windows goes at a later compaction.
        let _ = pack.remove();
    }
    seal::set(clone);
    Ok(())
}

#[derive(Default)]
struct Needed {
    ids: HashSet<Oid>,
    /// Each with its file's name, by which libgit2 finds likely deltas.
    objects: Vec<(Oid, Option<String>)>,
}

impl Needed {
    /// Visits each folder once however often it is named, which libgit2's own walk would not.
    fn by(commits: &BTreeSet<Oid>, repository: &Repository) -> std::result::Result<Self, git2::Error> {
        let mut needed = Self::default();
        let mut pending = Vec::new();
        for &commit in commits {
            let root = repository.find_commit(commit)?.tree_id();
            needed.add(commit, None);
            pending.extend(needed.add(root, None).then_some(root));
        }
        while let Some(tree) = pending.pop() {
            for entry in &repository.find_tree(tree)? {
                let is_submodule = entry.kind() == Some(ObjectType::Commit);
                let is_new = !is_submodule && needed.add(entry.id(), str::from_utf8(entry.name_bytes()).ok());
                pending.extend((is_new && entry.kind() == Some(ObjectType::Tree)).then(|| entry.id()));
            }
        }
        Ok(needed)
    }

    fn add(&mut self, id: Oid, name: Option<&str>) -> bool {
        let is_new = self.ids.insert(id);
        self.objects.extend(is_new.then(|| (id, name.map(str::to_owned))));
        is_new
    }

    fn write_pack(&self, scratch: &Path) -> std::result::Result<(), git2::Error> {
        let repository = Repository::open_bare(scratch)?;
        repository.config()?.set_i64("pack.windowMemory", WINDOW_BYTES)?;
        let mut builder = repository.packbuilder()?;
        for (id, name) in &self.objects {
            builder.insert_object(*id, name.as_deref())?;
        }
        // Mode 0 is libgit2's default, read-only.
        builder.write(&scratch.join("objects/pack"), 0)
    }
}
