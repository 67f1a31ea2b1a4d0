//! Reading a course's documents.

use std::path::PathBuf;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_course::dates::is_markdown;
use lectern_course::{Evidence, Scan, Source};
use lectern_library::{Freshness, Version};
use lectern_types::{Entry, Format, RepoId, Result};

use crate::App;

/// Larger Markdown is generated, or a whole book.
const LARGEST_MARKDOWN: u64 = 256 * 1024;
/// On top of these, clutter is out as everywhere.
const RULES: &str = "!.github/";

impl App {
    /// The types, fields and dates of a folder's documents. Nothing is stored but the cache.
    pub fn scan_course(&self, folder: &str) -> Result<Scan> {
        let folder: PathBuf = self.environment.path(folder).components().collect();
        let committed = lectern_git::committed_at(&folder).and_then(|seconds| Timestamp::from_second(seconds).ok());
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let evidence =
            Evidence { name: &name, committed: committed.map(|at| at.to_zoned_datetime(TimeZone::UTC).date()) };

        let (library, version) = (self.library.scratch()?, Version::Folder(folder.clone()));
        library.limit_folders(self.store.read(|tx| tx.limits())?);
        Freshness::Now.until_unchanged(|freshness| {
            let snapshot = library.snapshot(RepoId::random(), &version, freshness)?;
            let documents =
                || snapshot.included(RULES).into_iter().filter(|&file| is_document(&snapshot.entries()[file]));
            // Reading puts out those that prove to have no text.
            snapshot.learn(&documents().collect::<Vec<_>>())?;
            let texts: Vec<_> = documents().map(|file| Ok((file, snapshot.text(file)?))).collect::<Result<_>>()?;
            let sources: Vec<_> =
                texts.iter().map(|(file, text)| Source { path: snapshot.files().path(*file), text }).collect();
            Ok(lectern_course::scan(&sources, evidence))
        })
    }
}

fn is_document(entry: &Entry) -> bool {
    match Format::of(&entry.path) {
        Format::Plain => is_markdown(&entry.path) && entry.size <= LARGEST_MARKDOWN,
        _ => true,
    }
}
