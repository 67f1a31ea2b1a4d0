//! Reading a folder as a course, without tracking it.

use std::path::PathBuf;

use lectern_course::{Scan, Source};
use lectern_library::{Freshness, Version};
use lectern_types::{RepoId, Result};

use super::crawl::{document_files, evidence};
use crate::App;

impl App {
    /// The types, fields and dates of a folder's documents. Nothing is stored but the cache.
    pub fn scan_course(&self, folder: &str) -> Result<Scan> {
        let folder: PathBuf = self.environment.path(folder).components().collect();
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let (library, version) = (self.library.scratch()?, Version::Folder(folder.clone()));
        library.limit_folders(self.store.read(|tx| tx.limits())?);
        Freshness::Now.until_unchanged(|freshness| {
            let snapshot = library.snapshot(RepoId::random(), &version, freshness)?;
            let files = document_files(&snapshot, |_| true)?.into_iter();
            let texts: Vec<_> = files.map(|file| Ok((file, snapshot.text(file)?))).collect::<Result<_>>()?;
            let sources: Vec<_> =
                texts.iter().map(|(file, text)| Source { path: snapshot.files().path(*file), text }).collect();
            Ok(lectern_course::scan(&sources, evidence(&snapshot, &name)))
        })
    }
}
