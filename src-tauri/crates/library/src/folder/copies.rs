//! Lectern's own copies of single files. They lie in the data folder, which no walk enters, so they are listed here.

use std::fs;
use std::path::{Path, PathBuf};

use lectern_types::{Code, Error, RepoId, Result};

use super::data_folder::DataFolder;
use super::walk::Found;
use crate::Library;

const ALL: &str = "syllabi";
/// A folder's name is taken as a hint of a course's year, which the digits of an id must not be.
const OWN: &str = "copy";

impl Library {
    /// The folder for a repository that is one copied file. It is read as a local folder is.
    pub fn copy_folder(&self, repo: RepoId) -> PathBuf {
        self.tools.data_folder.join(ALL).join(repo.to_string()).join(OWN)
    }

    /// Whether an address is that of a repository's copy, in this data folder or where that used to be.
    pub fn is_copy(repo: RepoId, url: &str) -> bool {
        Path::new(url).ends_with(Path::new(ALL).join(repo.to_string()).join(OWN))
    }

    pub fn has_copies(&self) -> bool {
        self.tools.data_folder.join(ALL).is_dir()
    }

    /// Whether a file is one that Lectern keeps, under whatever path. Such a file must not be opened.
    pub fn is_own_file(&self, path: &Path) -> bool {
        let data = DataFolder::at(&self.tools.data_folder);
        path.canonicalize().is_ok_and(|real| data.holds(&real))
    }
}

/// Absent unless `root` is a [`Library::copy_folder`]. No link is followed, and no ignore rule applies.
pub(super) fn list(root: &Path, home: &Path, data: &DataFolder) -> Option<Result<Vec<Found>>> {
    let real = root.ends_with(OWN).then(|| root.canonicalize().ok())??;
    (real.ancestors().nth(2)? == home.canonicalize().ok()?.join(ALL)).then(|| {
        let entries = fs::read_dir(root).map_err(|cause| {
            Error::new(Code::RepoNotFound, format!("Could not open Lectern's copy in {}: {cause}.", root.display()))
        })?;
        let files = entries.flatten().filter_map(|entry| {
            let metadata = entry.metadata().ok().filter(|it| it.is_file() && !data.is(&entry.path(), it))?;
            Some(Found::file(entry.file_name().into_string().ok()?, entry.path(), &metadata))
        });
        let mut files: Vec<_> = files.collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    })
}
