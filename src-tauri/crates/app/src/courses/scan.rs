//! Reading a folder as a course, without tracking it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lectern_course::Scan;
use lectern_course::indexing::Known;
use lectern_library::{Freshness, Snapshot, Version};
use lectern_types::{Error, Format, Pages, RepoId, Result};

use super::Courses;
use super::crawl::{crawl, evidence};
use super::listing::{document_files, unread, unread_problem};

impl Courses {
    /// The types, fields and dates of a folder's documents, and which could not be read. Only the cache is written.
    pub fn scan_course(&self, folder: &str) -> Result<(Scan, Option<Error>)> {
        let folder: PathBuf = self.base.environment.path(folder).components().collect();
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        self.in_folder(&folder, |snapshot| {
            let files = document_files(snapshot, |_| true)?;
            let evidence = evidence(snapshot, &files, &name, self.base.now());
            let crawled = crawl(RepoId::random(), snapshot, &files, evidence, Known::default())?;
            let unread = unread(snapshot, &files, |_| true, &[], &crawled.malformed);
            Ok((crawled.into(), unread_problem(&unread)))
        })
    }

    /// By path: the pages of the divided documents that a scan of this folder found dates in.
    pub fn scanned_pages(&self, folder: &str, scan: &Scan) -> Result<HashMap<String, Pages>> {
        let dated = scan.dates.deadlines.iter().chain(&scan.dates.exams).map(|dated| dated.path.as_str());
        let paths: Vec<&str> = dated.filter(|path| Format::of(path).division().is_some()).unique().collect();
        let texts = self.texts_in(&self.base.environment.path(folder), &paths)?;
        Ok(paths
            .iter()
            .zip(texts)
            .filter_map(|(&path, text)| Some((path.to_owned(), Pages::of(path, &text)?)))
            .collect())
    }

    /// Of files in a folder that is no repository. One that is not there is empty.
    pub(crate) fn texts_in(&self, folder: &Path, paths: &[&str]) -> Result<Vec<String>> {
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        self.in_folder(folder, |snapshot| {
            let text = |path: &&str| snapshot.files().find(path).map_or(Ok(String::new()), |file| snapshot.text(file));
            paths.iter().map(text).collect()
        })
    }

    /// Reads again if the folder changes meanwhile.
    fn in_folder<T>(&self, folder: &Path, read: impl Fn(&Snapshot) -> Result<T>) -> Result<T> {
        let library = self.base.library.scratch()?;
        library.limit_folders(self.base.read(|tx| tx.limits())?);
        Freshness::Now.until_unchanged(|freshness| {
            let snapshot = library.snapshot(RepoId::random(), &Version::Folder(folder.to_owned()), freshness)?;
            read(&snapshot)
        })
    }
}
