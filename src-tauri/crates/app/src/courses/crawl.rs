//! From a snapshot to its documents' types, fields and dates. Only what has changed is read.

use std::collections::HashMap;

use itertools::Itertools;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use lectern_course::dates::{self, is_markdown};
use lectern_course::indexing::Known;
use lectern_course::news::WATCHED;
use lectern_course::schedule::Indexed;
use lectern_course::{CourseFile, Evidence};
use lectern_library::{RowKind, Snapshot};
use lectern_store::Unread;
use lectern_types::{Entry, RepoId, Result};

use super::listing;

/// The version of the code that reads a course's documents.
pub(super) const READING_VERSION: u32 = lectern_text::VERSION * 1000 + lectern_course::VERSION;
const READINGS: RowKind = RowKind { name: "dates", version: READING_VERSION };
/// Archives that were made without their files' times give them 1970 or 1980.
const FIRST_REAL_YEAR: i16 = 2000;

/// `name` is the repository's or the folder's. Only the pages among `files` say when it was written.
pub(super) fn evidence<'a>(snapshot: &Snapshot, files: &[usize], name: &'a str, now: Timestamp) -> Evidence<'a> {
    let day = |at: Timestamp| TimeZone::UTC.to_datetime(at).date();
    let committed = snapshot.history().and_then(|history| Timestamp::from_second(history.committed_at()?).ok());
    let pages = files.iter().filter(|&&file| is_markdown(snapshot.files().path(file)));
    let newest = pages.filter_map(|&file| snapshot.modified(file)).max();
    let is_real = |&at: &Timestamp| day(at).year() >= FIRST_REAL_YEAR;
    let written = newest.map(|at| Timestamp::try_from(at).ok().filter(is_real).unwrap_or(now));
    Evidence { name, committed: committed.map(day), written: written.map(day) }
}

/// A folder's name, or a remote's owner and name: courses often have their term in the former.
pub(super) fn name_of(url: &str) -> String {
    name_parts(url).iter().rev().join(" ")
}

/// The name, then any owner.
pub(super) fn name_parts(url: &str) -> Vec<&str> {
    let parts = url.trim_end_matches(".git").rsplit(['/', '\\', ':']).filter(|part| !part.is_empty());
    let is_folder = matches!(lectern_git::RepoAddress::from_stored(url), Ok(lectern_git::RepoAddress::Folder(_)));
    let host = url.split('/').nth(2).unwrap_or_default();
    parts.take(if is_folder { 1 } else { 2 }).filter(|part| is_folder || !host.ends_with(part)).collect()
}

#[derive(Default)]
pub(super) struct Crawled {
    pub documents: Vec<Indexed>,
    /// By blob: those of the documents that were read now, and must be kept.
    pub texts: HashMap<String, String>,
    pub files_read: usize,
    pub unread: Vec<Unread>,
    /// The day of the commit that missing years were taken from.
    pub committed: Option<Date>,
}

pub(super) fn crawl(
    repo: RepoId,
    snapshot: &Snapshot,
    files: &[usize],
    evidence: Evidence<'_>,
    known: Known<'_>,
) -> Result<Crawled> {
    let load = |file| {
        let text = listing::text(snapshot, file)?;
        let tree = CourseFile { path: snapshot.files().path(file), text: &text }.tree();
        Result::Ok((text, tree))
    };
    let mut readings = Vec::new();
    let mut loaded = HashMap::new();
    for &file in files.iter().filter(|&&file| is_markdown(snapshot.files().path(file))) {
        let read = || load(file).map(|parsed| dates::read(&loaded.entry(file).or_insert(parsed).1));
        readings.push((snapshot.files().path(file), snapshot.derived(READINGS, file, read)?));
    }
    let readings: Vec<_> = readings.iter().map(|(path, reading)| (*path, reading)).collect();
    let (dates, committed) = known.settle(&readings, evidence);
    let mut by_path = dates.by_path();
    let known: HashMap<&String, &Indexed> = known.documents.iter().map(|&it| (&it.document.path, it)).collect();

    let mut crawled = Crawled { files_read: loaded.len(), committed, ..Crawled::default() };
    for &file in files {
        let Entry { path, blob, .. } = &snapshot.entries()[file];
        let blob = blob.to_string();
        let dates = by_path.remove(path).unwrap_or_default();
        // Another file can settle this one's year differently, and its fields and summary name its dates.
        if let Some(&old) = known.get(path).filter(|old| old.blob == blob && old.has_dates(&dates)) {
            crawled.documents.push(old.clone());
            continue;
        }
        crawled.files_read += usize::from(!loaded.contains_key(&file));
        let (text, tree) = loaded.remove(&file).map_or_else(|| load(file), Ok)?;
        let indexed = Indexed::read(repo, blob, CourseFile { path, text: &text }, &tree, &dates);
        if !indexed.dates.is_empty() || WATCHED.contains(&indexed.document.r#type) {
            crawled.texts.insert(indexed.blob.clone(), text);
        }
        crawled.documents.push(indexed);
    }
    Ok(crawled)
}
