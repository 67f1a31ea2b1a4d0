//! From a line of a document's text to the page, slide, cell or sheet that a student would look for.

use std::collections::{HashMap, HashSet};

use lectern_course::schedule::{Indexed, RepoPath};
use lectern_library::Snapshot;
use lectern_store::{PageStarts, Stamp};
use lectern_types::{Format, LineRange, Pages, Result};

use super::crawl::READING_VERSION;
use super::tracked::Tracked;

impl Tracked {
    /// Such as `page 3`, and `line 7` in a document that is not divided.
    pub fn location(&self, RepoPath { repo, path }: &RepoPath, line: usize) -> String {
        let starts = self.member(*repo).and_then(|(member, _)| member.stamp.as_ref()?.page_starts.get(path));
        match Format::of(path).division().zip(starts.filter(|starts| !starts.is_empty())) {
            Some((division, starts)) => {
                division.spell(Pages::holding_among(starts, LineRange { first: line, last: line }))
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
            (None, Some(file)) => {
                Pages::of(path, &snapshot.kept_text(file)?).map(Pages::into_starts).unwrap_or_default()
            }
            (None, None) => continue,
        };
        all.insert(path.clone(), starts);
    }
    Ok(all)
}
