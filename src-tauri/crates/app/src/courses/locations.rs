//! From a line of a document's text to the page, slide, cell or sheet that a student would look for.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use itertools::Itertools;
use lectern_course::schedule::{Indexed, RepoPath};
use lectern_library::{Freshness, Snapshot, Version};
use lectern_store::{PageStarts, Stamp};
use lectern_types::{Format, LineRange, Pages, RepoId, Result};

use super::crawl::READING_VERSION;
use super::tracked::Tracked;
use super::{Courses, Scan};

impl Courses {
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
        let library = self.base.library.scratch()?;
        library.limit_folders(self.base.read(|tx| tx.limits())?);
        Freshness::Now.until_unchanged(|freshness| {
            let snapshot = library.snapshot(RepoId::random(), &Version::Folder(folder.to_owned()), freshness)?;
            let text = |path: &&str| snapshot.files().find(path).map_or(Ok(String::new()), |file| snapshot.text(file));
            paths.iter().map(text).collect()
        })
    }
}

impl Tracked {
    /// Such as `page 3`, and `line 7` in a document that is not divided.
    pub fn location(&self, RepoPath { repo, path }: &RepoPath, line: usize) -> String {
        let starts = self.member(*repo).and_then(|(member, _)| member.stamp.as_ref()?.page_starts.get(path));
        match Format::of(path).division().zip(starts.filter(|starts| !starts.is_empty())) {
            Some((division, starts)) => {
                let page = starts.partition_point(|&start| start <= line).max(1);
                division.spell(LineRange { first: page, last: page })
            }
            None => format!("line {line}"),
        }
    }
}

/// For [`Stamp::page_starts`]. `known` is what the `last` reading found, and only what has changed since is read.
/// `kept` are the paths of the documents that could not be read this time.
pub(super) fn page_starts(
    snapshot: &Snapshot,
    documents: &[Indexed],
    kept: &HashSet<&String>,
    last: Option<&Stamp>,
    known: &[&Indexed],
) -> Result<PageStarts> {
    let is_current = last.is_some_and(|last| last.version == READING_VERSION);
    let blobs: HashMap<&String, &String> = known.iter().map(|it| (&it.document.path, &it.blob)).collect();
    let mut all = PageStarts::new();
    for indexed in documents.iter().filter(|it| Format::of(&it.document.path).division().is_some()) {
        let path = &indexed.document.path;
        let is_unchanged = kept.contains(path) || (is_current && blobs.get(path) == Some(&&indexed.blob));
        let earlier = last.filter(|_| is_unchanged).and_then(|last| last.page_starts.get(path));
        let starts = match (earlier, snapshot.files().find(path).filter(|_| !kept.contains(path))) {
            (Some(starts), _) => starts.clone(),
            (None, Some(file)) => starts_in(path, &snapshot.kept_text(file)?),
            (None, None) => continue,
        };
        all.insert(path.clone(), starts);
    }
    Ok(all)
}

fn starts_in(path: &str, text: &str) -> Vec<usize> {
    Pages::of(path, text).iter().flat_map(|pages| (1..=pages.count()).map(|page| pages.start(page).line)).collect()
}
