//! Recognises Lectern's own data under any path, so that no walk opens it.
//!
//! POSIX drops all of a process's locks on a file when it closes any descriptor for that file. Merely reading
//! `lectern.db` would let another process delete its write-ahead log.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

const DATABASES: [&str; 2] = ["lectern.db", "cache.db"];

/// The folder, and its databases' files, which a hard or symbolic link can also put elsewhere.
pub(super) struct DataFolder(HashSet<Identity>);

impl DataFolder {
    pub fn at(home: &Path) -> Self {
        let databases = DATABASES.iter().filter_map(|name| home.join(name).canonicalize().ok());
        let files = databases.flat_map(|database| {
            ["", "-wal", "-shm"].map(|ending| {
                let mut path = database.clone().into_os_string();
                path.push(ending);
                PathBuf::from(path)
            })
        });
        let all = files.chain([home.to_owned()]);
        Self(all.filter_map(|path| identity(&path, &fs::metadata(&path).ok()?)).collect())
    }

    pub fn is(&self, path: &Path, metadata: &Metadata) -> bool {
        identity(path, metadata).is_some_and(|identity| self.0.contains(&identity))
    }

    /// Whether a folder, whose path holds no links, is the data folder or lies in it.
    pub fn holds(&self, folder: &Path) -> bool {
        folder.ancestors().any(|above| fs::metadata(above).is_ok_and(|metadata| self.is(above, &metadata)))
    }
}

#[cfg(unix)]
type Identity = (u64, u64);

#[cfg(unix)]
fn identity(_: &Path, metadata: &Metadata) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
type Identity = PathBuf;

/// Windows keeps its locks, so it is enough to know the folder.
#[cfg(not(unix))]
fn identity(path: &Path, metadata: &Metadata) -> Option<Identity> {
    metadata.is_dir().then(|| path.canonicalize().ok())?
}
