//! Keeping a copy of a file, as a repository that holds nothing else.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lectern_library::Library;
use lectern_store::RepoRow;
use lectern_types::{Code, Error, RepoId, Result, one_line};

use super::Tracking;
use crate::input::Input;
use crate::log::OrLog;

/// A copy that no repository has yet. It is deleted when it is dropped, unless it was moved to one.
pub(super) struct NewCopy {
    pub folder: PathBuf,
    pub name: String,
}

impl Tracking {
    pub(super) fn copy_file(&self, typed: &str) -> Result<NewCopy> {
        let path = self.base.environment.path(typed);
        let unopened = |cause| Error::new(Code::FileNotFound, format!("Could not open {}: {cause}.", path.display()));
        let metadata = fs::metadata(&path).map_err(unopened)?;
        if !metadata.is_file() {
            let hint = if metadata.is_dir() { "Add a folder as a repository of the course." } else { "" };
            return Err(Error::invalid(format!("{} is not a file.", path.display())).hint(hint));
        }
        if self.base.library.is_own_file(&path) {
            return Err(Error::invalid(format!("{} is part of Lectern's data folder.", path.display())));
        }
        let bytes = Input::Syllabus.read(File::open(&path).map_err(unopened)?)?;
        // A hidden file would not be read.
        let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy()).trim_start_matches('.').to_owned();
        let copy = NewCopy { folder: self.base.library.copy_folder(RepoId::random()), name };
        let write = || {
            make_folder(&copy.folder)?;
            let mut file = File::create_new(copy.folder.join(&copy.name))?;
            file.write_all(&bytes)?;
            // When it was written tells the year of a date that has none.
            metadata.modified().and_then(|at| file.set_modified(at)).ok();
            file.sync_all()
        };
        write().map_err(|cause| Error::io("copy", &path, cause)).map(|()| copy)
    }

    /// An address names the data folder, so it is put right once that has been moved.
    pub(crate) fn follow_moved_copies(&self) {
        let library = &self.base.library;
        let follow = || {
            for row in self.base.read(|tx| tx.repos())?.into_iter().filter(|row| Library::is_copy(row.id, &row.url)) {
                let folder = library.copy_folder(row.id);
                if folder.canonicalize().is_ok_and(|real| Path::new(&row.url).canonicalize().ok() != Some(real)) {
                    let url = folder.display().to_string();
                    self.base.write(|tx| tx.save_repo(&RepoRow { url, ..tx.repo(row.id)? }))?;
                }
            }
            Ok(())
        };
        if library.has_copies() {
            follow().or_log("find the copies of syllabi");
        }
    }
}

impl NewCopy {
    /// It becomes the folder's only file. What was there goes only once it has arrived.
    pub fn move_to(&self, folder: &Path) -> Result<()> {
        let moved = || {
            make_folder(folder)?;
            let earlier: Vec<_> = fs::read_dir(folder)?.collect::<io::Result<_>>()?;
            // Where letter case does not count, another spelling would be the new file itself.
            let same = earlier.iter().map(fs::DirEntry::file_name).find(|name| name.eq_ignore_ascii_case(&self.name));
            let name = same.unwrap_or_else(|| self.name.clone().into());
            fs::rename(self.folder.join(&self.name), folder.join(&name))?;
            earlier.iter().filter(|file| file.file_name() != name).try_for_each(|file| fs::remove_file(file.path()))
        };
        moved().map_err(|cause| Error::io("write to", folder, cause))
    }
}

impl Drop for NewCopy {
    fn drop(&mut self) {
        remove_copy(&self.folder);
    }
}

/// Takes a [`Library::copy_folder`], with the folder around it that has the repository's id.
pub(super) fn remove_copy(folder: &Path) {
    _ = folder.parent().map(fs::remove_dir_all);
}

/// Closed to other users, also in a data folder that is not.
fn make_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
