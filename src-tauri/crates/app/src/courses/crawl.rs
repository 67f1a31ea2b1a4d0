//! A snapshot's files, as the course's rules read them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::Itertools;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_course::Evidence;
pub(super) use lectern_course::crawl::Crawled;
use lectern_course::crawl::{Listed, Texts};
use lectern_course::dates::{Dates, Reading};
use lectern_course::indexing::Known;
use lectern_course::site::Values;
use lectern_library::{RowKind, Snapshot};
use lectern_types::{Entry, RepoId, Result};

use super::listing;

/// The version of the code that reads a course's documents.
pub(super) const READING_VERSION: u32 =
    (lectern_text::VERSION * 1000 + lectern_course::VERSION) * 1000 + lectern_calendar::VERSION;
/// Archives that were made without their files' times give them 1970 or 1980.
const FIRST_REAL_YEAR: i16 = 2000;

/// `name` is the repository's or the folder's. `files` are its documents, which say when it was written.
pub(super) fn evidence<'a>(snapshot: &Snapshot, files: &[usize], name: &'a str, now: Timestamp) -> Evidence<'a> {
    let day = |at: Timestamp| TimeZone::UTC.to_datetime(at).date();
    let committed = snapshot.history().and_then(|history| Timestamp::from_second(history.committed_at()?).ok());
    let newest = files.iter().filter_map(|&file| snapshot.modified(file)).max();
    let is_real = |&at: &Timestamp| day(at).year() >= FIRST_REAL_YEAR;
    let written = newest.map(|at| Timestamp::try_from(at).ok().filter(is_real).unwrap_or(now));
    Evidence { name, committed: committed.map(day), written: written.map(day), first_week: None }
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

pub(super) fn crawl(
    repo: RepoId,
    snapshot: &Snapshot,
    files: &[usize],
    evidence: Evidence<'_>,
    known: Known<'_>,
) -> Result<Crawled> {
    let listed = files.iter().map(|&file| &snapshot.entries()[file]);
    let listed = listed.map(|Entry { path, blob, .. }| Listed { path, blob: blob.to_string() }).collect_vec();
    lectern_course::crawl::crawl(repo, &listed, &Files { snapshot, files }, evidence, known)
}

struct Files<'a> {
    snapshot: &'a Snapshot,
    files: &'a [usize],
}

impl Texts for Files<'_> {
    fn text(&self, at: usize) -> Result<String> {
        listing::text(self.snapshot, self.files[at])
    }

    /// The same bytes read otherwise in another syntax or with other values, so those count as the row's version.
    fn reading(&self, at: usize, values: &Values, make: &mut dyn FnMut() -> Result<Reading>) -> Result<Reading> {
        let file = self.files[at];
        let ending = self.snapshot.files().path(file).rsplit('.').next();
        let version = BuildHasherDefault::<DefaultHasher>::default().hash_one((READING_VERSION, ending, values)) as u32;
        let name = if values.is_empty() { "dates" } else { "dates-filled-in" };
        self.snapshot.derived(RowKind { name, version }, file, make)
    }

    fn calendar(&self, path: &str, text: &str) -> Result<Dates> {
        lectern_calendar::dates(path, text, None)
    }
}
