//! Lists a local folder. A file that cannot be read is listed with the reason, and does not fail the walk.

use std::ffi::OsStr;
use std::fs::{self, DirEntry, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use lectern_git::{IgnoreStatus, Ignores, UserSettings};
use lectern_types::{Code, EntryKind, Error, Result, Unsendable, grouped};

use super::DataFolder;

/// A file this new could change again without its time moving, on a file system with a coarse clock.
const SETTLED: Duration = Duration::from_secs(2);

pub(super) struct Found {
    pub path: String,
    pub absolute: PathBuf,
    pub kind: EntryKind,
    pub size: u64,
    /// Empty for what is withheld.
    pub stamp: String,
    pub modified: Option<SystemTime>,
    /// False for a file so new that an edit might not change its stamp.
    pub settled: bool,
    /// Its bytes, if it was being written when a frozen snapshot was made.
    pub frozen: Option<Vec<u8>>,
}

impl Found {
    pub fn file(path: String, absolute: PathBuf, metadata: &Metadata) -> Self {
        let kind = if metadata.is_symlink() { EntryKind::Symlink } else { EntryKind::File };
        let modified = metadata.modified().ok();
        let age = modified.and_then(|at| SystemTime::now().duration_since(at).ok());
        let settled = age.is_some_and(|age| age > SETTLED);
        Self { path, absolute, kind, size: metadata.len(), stamp: stamp(metadata), modified, settled, frozen: None }
    }

    /// A folder is listed like one file, so that the student sees that something is missing.
    fn unopened(path: String, absolute: PathBuf, kind: EntryKind) -> Self {
        Self { path, absolute, kind, size: 0, stamp: String::new(), modified: None, settled: true, frozen: None }
    }
}

pub(super) fn stamp(metadata: &Metadata) -> String {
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

/// All that git does not ignore, sorted by path.
pub(super) fn walk(root: &Path, most_files: usize, data: &DataFolder, user: &UserSettings) -> Result<Vec<Found>> {
    let not_found = |cause: io::Error| {
        Error::new(Code::RepoNotFound, format!("Could not open the folder {}: {cause}.", root.display()))
            .hint("If it has moved, give its new path.")
    };
    let real = root.canonicalize().map_err(not_found)?;
    if data.holds(&real) {
        let message =
            format!("{} is part of Lectern's data folder, which is never read as a repository.", root.display());
        return Err(Error::invalid(message).hint("Keep your own files in another folder."));
    }

    let mut found = Vec::new();
    let mut pending = vec![(String::new(), root.to_owned(), Ignores::of(&real, user))];
    while let Some((folder, absolute, ignores)) = pending.pop() {
        let entries = match fs::read_dir(&absolute) {
            Ok(entries) => entries,
            Err(cause) if folder.is_empty() => return Err(not_found(cause)),
            Err(cause) => {
                found.extend(failed(&cause).map(|kind| Found::unopened(folder, absolute, kind)));
                continue;
            }
        };
        for entry in entries {
            let entry = match entry {
                Ok(entry) if entry.file_name() == ".git" => continue,
                Ok(entry) => entry,
                Err(cause) => {
                    let rest = joined(&folder, OsStr::new("…"));
                    found.extend(failed(&cause).map(|kind| Found::unopened(rest, absolute, kind)));
                    break;
                }
            };
            let path = joined(&folder, &entry.file_name());
            let absolute = entry.path();
            match step(&entry, &absolute, &ignores, data) {
                Step::Skip => {}
                Step::Name(kind) => found.push(Found::unopened(path, absolute, kind)),
                Step::List(metadata) => found.push(Found::file(path, absolute, &metadata)),
                Step::Enter => {
                    let inside = ignores.enter(&absolute);
                    pending.push((path, absolute, inside));
                }
            }
            if found.len() > most_files {
                let message = format!("{} holds more than the limit of {} files.", root.display(), grouped(most_files));
                let hint = "Choose the project's own folder, or raise the limit.";
                return Err(Error::new(Code::TooLarge, message).hint(hint));
            }
        }
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found.dedup_by(|a, b| a.path == b.path);
    Ok(found)
}

enum Step {
    Skip,
    Name(EntryKind),
    List(Metadata),
    Enter,
}

fn step(entry: &DirEntry, absolute: &Path, ignores: &Ignores<'_>, data: &DataFolder) -> Step {
    let withheld = |why| Step::Name(EntryKind::Withheld(why));
    let status = ignores.status(absolute, entry.file_type().is_ok_and(|kind| kind.is_dir()));
    match status {
        IgnoreStatus::Ignored => Step::Skip,
        IgnoreStatus::Unknown => withheld(Unsendable::PerhapsIgnored),
        IgnoreStatus::Submodule => Step::Name(EntryKind::Submodule),
        IgnoreStatus::SecondWorkTree => withheld(Unsendable::SecondWorkTree),
        IgnoreStatus::Shown => match entry.metadata() {
            Err(cause) => failed(&cause).map_or(Step::Skip, Step::Name),
            Ok(metadata) if data.is(absolute, &metadata) => withheld(Unsendable::OwnData),
            Ok(metadata) if metadata.is_dir() => Step::Enter,
            Ok(metadata) if metadata.is_file() || metadata.is_symlink() => Step::List(metadata),
            Ok(_) => withheld(Unsendable::NotAFile),
        },
    }
}

/// `None` for what was deleted during the walk.
fn failed(cause: &io::Error) -> Option<EntryKind> {
    (cause.kind() != ErrorKind::NotFound).then_some(EntryKind::Withheld(Unsendable::Unreadable))
}

/// A byte that is not UTF-8, as in names from an old zip file, is written like `%F8`, so that names stay apart.
fn joined(folder: &str, name: &OsStr) -> String {
    let mut path = String::with_capacity(folder.len() + 1 + name.len());
    path.extend([folder, if folder.is_empty() { "" } else { "/" }]);
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        path += chunk.valid();
        path.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    path
}
