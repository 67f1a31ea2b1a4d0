//! A local folder as it stands now, uncommitted work included. Nothing is ever written to it.

mod copies;
mod data_folder;
mod walk;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::mem;
use std::path::{Path, PathBuf};

use lectern_git::blob_id;
use lectern_prompt::in_clutter_folders;
use lectern_types::{BlobId, Code, Entry, EntryKind, Error, Result, Unsendable};
use rayon::prelude::*;

use self::data_folder::DataFolder;
use self::walk::{Found, stamp, walk};
use crate::cache::Cache;
use crate::{Freshness, Tools};

/// Larger files are seldom sent, so their size and times (their *stamp*) identify them in place of a hash.
const LARGEST_HASHED: u64 = 1_000_000;
/// The most bytes of files that a frozen snapshot holds in memory.
const MOST_FROZEN: u64 = 64_000_000;

pub(crate) struct Folder {
    pub root: PathBuf,
    /// Parallel to the entries, which have taken their relative paths.
    files: Vec<Found>,
    data: DataFolder,
    pub is_frozen: bool,
}

impl Folder {
    /// As the walk found it.
    pub fn modified(&self, file: usize) -> Option<std::time::SystemTime> {
        self.files[file].modified
    }

    /// The entries are sorted by path.
    pub fn list(root: PathBuf, most_files: usize, freshness: Freshness, tools: &Tools) -> Result<(Self, Vec<Entry>)> {
        let data = DataFolder::at(&tools.data_folder);
        let is_frozen = freshness == Freshness::Frozen;
        let copies = copies::list(&root, &tools.data_folder, &data);
        let mut files = copies.unwrap_or_else(|| walk(&root, most_files, &data, &tools.git_settings))?;
        if is_frozen {
            freeze(&mut files);
        }
        let blobs = blobs(&files, &tools.cache);
        let entry = |(file, blob): (&mut Found, _)| Entry {
            path: mem::take(&mut file.path),
            kind: file.kind,
            blob,
            size: file.size,
        };
        let entries = files.iter_mut().zip(blobs).map(entry).collect();
        Ok((Self { root, files, data, is_frozen }, entries))
    }

    /// A file's bytes, provided that they are still those of the snapshot.
    pub fn read(&self, file: usize, entry: &Entry, cache: &Cache) -> Result<std::result::Result<Vec<u8>, Unsendable>> {
        let listed = match entry.kind {
            EntryKind::File => &self.files[file],
            EntryKind::Symlink => return Ok(Err(Unsendable::Symlink)),
            EntryKind::Submodule => return Ok(Err(Unsendable::Submodule)),
            EntryKind::Withheld(why) => return Ok(Err(why)),
        };
        match self.read_unchanged(listed, entry) {
            Ok(Some(bytes)) => return Ok(Ok(bytes)),
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Ok(Err(Unsendable::Unreadable)),
            _ => cache.forget_blob(&listed.absolute.to_string_lossy()),
        }
        if self.is_frozen {
            return Ok(Err(Unsendable::Changing));
        }
        Err(Error::new(Code::FileChanged, format!("{} changed while it was being read.", entry.path))
            .hint("Try again."))
    }

    fn read_unchanged(&self, listed: &Found, entry: &Entry) -> io::Result<Option<Vec<u8>>> {
        let Found { absolute, frozen, .. } = listed;
        if frozen.is_some() {
            return Ok(frozen.clone());
        }
        // A pipe or a link may have replaced the file since the walk.
        let before = fs::symlink_metadata(absolute)?;
        if !before.is_file() || before.len() != entry.size || self.data.is(absolute, &before) {
            return Ok(None);
        }
        let bytes = read_start(absolute, entry.size)?;
        let now = stamp(&fs::symlink_metadata(absolute)?);
        let is_same = (listed.settled && listed.stamp == now) || stamp_id(absolute, &now) == entry.blob;
        Ok((is_same || blob_id(&bytes) == entry.blob).then_some(bytes))
    }
}

/// Keeps the bytes of the files that were just written, as far as there is room: the smallest first.
fn freeze(found: &mut [Found]) {
    let mut fresh: Vec<_> = found.iter_mut().filter(|file| file.kind == EntryKind::File && !file.settled).collect();
    fresh.sort_by_key(|file| file.size);
    let mut room = MOST_FROZEN;
    for file in fresh {
        let Some(rest) = room.checked_sub(file.size) else { break };
        (file.frozen, room) = (read_start(&file.absolute, file.size).ok(), rest);
    }
}

fn blobs(found: &[Found], cache: &Cache) -> Vec<BlobId> {
    let keys: Vec<_> = found.iter().map(|file| file.absolute.to_string_lossy()).collect();
    let stamped: Vec<(&str, &str)> = keys.iter().zip(found).map(|(key, file)| (&**key, file.stamp.as_str())).collect();
    let known = cache.blobs(&stamped);
    let in_clutter = in_clutter_folders(&found.iter().map(|file| file.path.as_str()).collect::<Vec<_>>());
    let hash = |at: usize| {
        let Found { absolute, kind, size, frozen, .. } = &found[at];
        let is_hashed = known[at].is_none() && *kind == EntryKind::File && *size <= LARGEST_HASHED && !in_clutter[at];
        match frozen {
            Some(bytes) => Some(blob_id(bytes)),
            None if is_hashed => read_start(absolute, *size).ok().map(|bytes| blob_id(&bytes)),
            None => None,
        }
    };
    let hashed: Vec<Option<BlobId>> = (0..found.len()).into_par_iter().map(hash).collect();
    let settled = (0..found.len()).filter(|&at| found[at].settled).filter_map(|at| Some((stamped[at], hashed[at]?)));
    cache.keep_blobs(settled);
    let blob =
        |(at, file): (usize, &Found)| hashed[at].or(known[at]).unwrap_or_else(|| stamp_id(&file.absolute, &file.stamp));
    found.iter().enumerate().map(blob).collect()
}

/// Stands in for a blob id: it too changes whenever the file does.
fn stamp_id(absolute: &Path, stamp: &str) -> BlobId {
    blob_id(format!("{}\0{stamp}", absolute.display()).as_bytes())
}

/// No more than was listed, however the file has grown since.
fn read_start(path: &Path, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size as usize);
    File::open(path)?.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}
