//! A local folder as it stands now, uncommitted work included. Nothing is ever written to it.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use ignore::WalkBuilder;
use lectern_git::blob_id;
use lectern_prompt::in_clutter_folder;
use lectern_types::{BlobId, Code, Entry, EntryKind, Error, Result, grouped};
use rayon::prelude::*;

use crate::cache::Cache;

/// Larger files are seldom sent, so they are known by their stamp rather than hashed.
const LARGEST_HASHED: u64 = 1_000_000;
/// A file this new could change again without its time moving, on a file system with a coarse clock.
const SETTLED: Duration = Duration::from_secs(2);

struct Found {
    path: String,
    absolute: PathBuf,
    /// The absolute path as text.
    key: String,
    kind: EntryKind,
    size: u64,
    stamp: String,
    settled: bool,
}

impl Found {
    fn new(path: String, absolute: PathBuf, metadata: &Metadata) -> Self {
        let kind = match metadata.file_type() {
            kind if kind.is_symlink() => EntryKind::Symlink,
            kind if kind.is_dir() => EntryKind::Submodule,
            _ => EntryKind::File,
        };
        let size = if kind == EntryKind::Submodule { 0 } else { metadata.len() };
        let age = metadata.modified().ok().and_then(|at| SystemTime::now().duration_since(at).ok());
        let (key, settled) = (absolute.to_string_lossy().into_owned(), age.is_some_and(|age| age > SETTLED));
        Self { path, absolute, key, kind, size, stamp: stamp(metadata), settled }
    }

    fn is_hashed(&self) -> bool {
        self.kind == EntryKind::File && self.size <= LARGEST_HASHED && !in_clutter_folder(&self.path)
    }

    /// Stands in for a blob id: it too changes whenever the file does.
    fn stamp_id(&self) -> BlobId {
        blob_id(format!("{}\0{}", self.key, self.stamp).as_bytes())
    }
}

fn stamp(metadata: &Metadata) -> String {
    let modified = metadata.modified().ok().and_then(|at| at.duration_since(SystemTime::UNIX_EPOCH).ok());
    let stamp = format!("{} {}", metadata.len(), modified.unwrap_or_default().as_nanos());
    // Archives and `cp -p` put back an old modification time, but cannot put back these.
    #[cfg(unix)]
    let stamp = {
        use std::os::unix::fs::MetadataExt;
        format!("{stamp} {} {}.{}", metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    stamp
}

/// A file's stamp when it was listed, if any later edit must change that.
pub(crate) type Stamp = Option<String>;

/// Sorted by path.
pub(crate) fn entries(root: &Path, most_files: usize, cache: &Cache) -> Result<(Vec<Entry>, Vec<Stamp>)> {
    let found = walk(root, most_files)?;
    let stamped: Vec<_> = found.iter().map(|file| (file.key.as_str(), file.stamp.as_str())).collect();
    let known = cache.blobs(&stamped);
    let hash = |file: &Found| file.is_hashed().then(|| fs::read(&file.absolute).ok()).flatten().map(|b| blob_id(&b));
    let hashed: Vec<Option<BlobId>> =
        found.par_iter().zip(&known).map(|(file, known)| if known.is_some() { None } else { hash(file) }).collect();
    let settled = (0..found.len()).filter(|&at| found[at].settled).filter_map(|at| Some((stamped[at], hashed[at]?)));
    let settled: Vec<_> = settled.collect();
    if !settled.is_empty() {
        cache.keep_blobs(&settled);
    }
    let entry = |(at, file): (usize, Found)| {
        let blob = known[at].or(hashed[at]).unwrap_or_else(|| file.stamp_id());
        (Entry { path: file.path, kind: file.kind, blob, size: file.size }, file.settled.then_some(file.stamp))
    };
    Ok(found.into_iter().enumerate().map(entry).unzip())
}

fn walk(root: &Path, most_files: usize) -> Result<Vec<Found>> {
    if let Err(cause) = fs::read_dir(root) {
        return Err(Error::new(Code::RepoNotFound, format!("Could not open the folder {}: {cause}.", root.display()))
            .hint("If it has moved, give its new path."));
    }
    let checkout = lectern_git::checkout(root);
    let submodules: HashSet<PathBuf> = checkout.submodules.iter().map(|path| root.join(path)).collect();
    let walker = WalkBuilder::new(root)
        .hidden(false)
        .ignore(false)
        .require_git(false)
        // Outside a work tree, a `.gitignore` higher up (a home folder's `*`, say) is not about this folder.
        .parents(!checkout.tracked.is_empty())
        .filter_entry(move |entry| entry.file_name() != ".git" && !submodules.contains(entry.path()))
        .build();

    let relative = |path: &Path| {
        let parts = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    };
    let mut checkouts = vec![(root.to_owned(), checkout)];
    let mut found = BTreeMap::new();
    for entry in walker.flatten().filter(|entry| entry.depth() > 0) {
        let Ok(metadata) = entry.metadata() else { continue };
        let (path, absolute) = (relative(entry.path()), entry.into_path());
        if metadata.is_dir() && fs::read_dir(&absolute).is_err() {
            // Listed as one file that cannot be read, so that the student sees that something is missing.
            found.insert(path.clone(), Found { kind: EntryKind::File, ..Found::new(path, absolute, &metadata) });
        } else if metadata.is_dir() && absolute.join(".git").exists() {
            checkouts.push((absolute.clone(), lectern_git::checkout(&absolute)));
        } else if metadata.is_file() || metadata.is_symlink() {
            // Anything else is a pipe or a device, and reading it could wait for ever.
            found.insert(path.clone(), Found::new(path, absolute, &metadata));
        }
        if found.len() > most_files {
            let message = format!("{} holds more than the limit of {} files.", root.display(), grouped(most_files));
            return Err(
                Error::new(Code::TooLarge, message).hint("Choose the project's own folder, or raise the limit.")
            );
        }
    }
    // `.gitignore` hides untracked files only, in each of the clones that the folder may hold.
    let tracked = checkouts.iter().flat_map(|(folder, checkout)| {
        let files = checkout.tracked.iter().map(|path| (path, false));
        files.chain(checkout.submodules.iter().map(|path| (path, true))).map(|(path, is)| (folder.join(path), is))
    });
    for (absolute, is_submodule) in tracked {
        let path = relative(&absolute);
        if !found.contains_key(&path)
            && let Ok(metadata) = fs::symlink_metadata(&absolute)
            && (metadata.is_file() || metadata.is_symlink() || is_submodule)
            && !passes_a_link(root, &absolute)
        {
            found.insert(path.clone(), Found::new(path, absolute, &metadata));
        }
    }
    Ok(found.into_values().collect())
}

/// A tracked folder may have been replaced by a link that leads out of the project.
fn passes_a_link(root: &Path, file: &Path) -> bool {
    file.ancestors().skip(1).take_while(|&folder| folder != root).any(Path::is_symlink)
}

/// A file's bytes, provided that they are still those of the snapshot. `None` if it may not be read.
pub(crate) fn read(root: &Path, entry: &Entry, listed: &Stamp, cache: &Cache) -> Result<Option<Vec<u8>>> {
    let absolute: PathBuf = root.iter().chain(entry.path.split('/').map(AsRef::as_ref)).collect();
    let changed = || {
        cache.forget_blob(&absolute.to_string_lossy());
        Error::new(Code::FileChanged, format!("{} changed while it was being read.", entry.path)).hint("Try again.")
    };
    let bytes = match fs::read(&absolute) {
        Ok(bytes) => bytes,
        // A name that is not UTF-8 is listed with replacement characters, and cannot be found by them.
        Err(cause) if cause.kind() == ErrorKind::NotFound && !entry.path.contains('\u{fffd}') => return Err(changed()),
        Err(_) => return Ok(None),
    };
    let metadata = fs::symlink_metadata(&absolute).map_err(|_| changed())?;
    let now = Found::new(entry.path.clone(), absolute.clone(), &metadata);
    let same = listed.as_ref() == Some(&now.stamp) || now.stamp_id() == entry.blob;
    if same || blob_id(&bytes) == entry.blob { Ok(Some(bytes)) } else { Err(changed()) }
}
