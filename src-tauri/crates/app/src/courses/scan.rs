//! Reading a folder as a course, without tracking it.

use std::path::PathBuf;

use lectern_course::Scan;
use lectern_course::indexing::Known;
use lectern_library::{Freshness, Version};
use lectern_types::{Error, RepoId, Result};

use super::Courses;
use super::crawl::{crawl, evidence};
use super::listing::{document_files, unread, unread_problem};

impl Courses {
    /// The types, fields and dates of a folder's documents, and which could not be read. Only the cache is written.
    pub fn scan_course(&self, folder: &str) -> Result<(Scan, Option<Error>)> {
        let folder: PathBuf = self.base.environment.path(folder).components().collect();
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let library = self.base.library.scratch()?;
        library.limit_folders(self.base.read(|tx| tx.limits())?);
        Freshness::Now.until_unchanged(|freshness| {
            let snapshot = library.snapshot(RepoId::random(), &Version::Folder(folder.clone()), freshness)?;
            let files = document_files(&snapshot, |_| true)?;
            let evidence = evidence(&snapshot, &files, &name, self.base.now());
            let crawled = crawl(RepoId::random(), &snapshot, &files, evidence, Known::default())?;
            let unread = unread(&snapshot, &files, |_| true, &[], &crawled.malformed);
            Ok((crawled.into(), unread_problem(&unread)))
        })
    }
}
