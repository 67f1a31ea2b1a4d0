//! From a snapshot to its documents' types, fields and dates. Only what has changed is read.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use lectern_course::dates::{self, Dated, Dates, Reading, is_markdown};
use lectern_course::documents::{DocumentType, describe};
use lectern_course::news::WATCHED;
use lectern_course::schedule::{Fingerprint, Indexed, RepoPath, Statement};
use lectern_course::terms::DateKind;
use lectern_course::when::When;
use lectern_course::{CourseFile, Evidence};
use lectern_library::{RowKind, Snapshot};
use lectern_store::Unread;
use lectern_types::{Entry, RepoId, Result, one_line};

use super::listing;

/// The version of the code that reads a course's documents.
pub(super) const READING_VERSION: u32 = lectern_text::VERSION * 1000 + lectern_course::VERSION;
const READINGS: RowKind = RowKind { name: "dates", version: READING_VERSION };
/// In characters. A table's row can be very long.
const LONGEST_QUOTE: usize = 400;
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
    let parts = url.trim_end_matches(".git").rsplit(['/', '\\', ':']).filter(|part| !part.is_empty());
    let is_folder = matches!(lectern_git::RepoAddress::from_stored(url), Ok(lectern_git::RepoAddress::Folder(_)));
    let host = url.split('/').nth(2).unwrap_or_default();
    let mut names: Vec<&str> =
        parts.take(if is_folder { 1 } else { 2 }).filter(|part| is_folder || !host.ends_with(part)).collect();
    names.reverse();
    names.join(" ")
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

/// The repository's documents as the same code read them before.
#[derive(Clone, Copy, Default)]
pub(super) struct Known<'a> {
    pub documents: &'a [&'a Indexed],
    pub committed: Option<Date>,
}

pub(super) fn crawl(
    repo: RepoId,
    snapshot: &Snapshot,
    files: &[usize],
    evidence: Evidence<'_>,
    known: Known<'_>,
) -> Result<Crawled> {
    let (mut readings, mut loaded) = (Vec::new(), HashMap::<usize, String>::new());
    for &file in files.iter().filter(|&&file| is_markdown(snapshot.files().path(file))) {
        let read = || listing::text(snapshot, file).map(|text| dates::read(loaded.entry(file).or_insert(text)));
        readings.push((snapshot.files().path(file), snapshot.derived(READINGS, file, read)?));
    }
    let readings: Vec<_> = readings.iter().map(|(path, reading)| (*path, reading)).collect();
    let (dates, committed) = settle(&readings, evidence, known);
    let mut by_path = dates.by_path();
    let known: HashMap<&String, &Indexed> = known.documents.iter().map(|&it| (&it.document.path, it)).collect();

    let mut crawled = Crawled { files_read: loaded.len(), committed, ..Crawled::default() };
    for &file in files {
        let Entry { path, blob, .. } = &snapshot.entries()[file];
        let (blob, place) = (blob.to_string(), RepoPath { repo, path: path.clone() });
        let dates = by_path.remove(path).unwrap_or_default();
        let deadlines = dates.deadlines.iter().map(|dated| statement(DateKind::Deadline, &place, dated));
        let exams = dates.exams.iter().map(|dated| statement(DateKind::Exam, &place, dated));
        let mut stated: Vec<Statement> = deadlines.chain(exams).collect();
        // Another file can settle this one's year differently, and its fields and summary name its dates.
        let is_same = |old: &Indexed| {
            let unquoted = old.dates.iter().map(|old| Statement { quote: String::new(), ..old.clone() });
            old.blob == blob && unquoted.eq(stated.iter().cloned())
        };
        if let Some(&old) = known.get(path).filter(|old| is_same(old)) {
            crawled.documents.push(old.clone());
            continue;
        }
        crawled.files_read += usize::from(!loaded.contains_key(&file));
        let text = loaded.remove(&file).map_or_else(|| listing::text(snapshot, file), Ok)?;
        let lines: Vec<&str> = text.lines().collect();
        for statement in &mut stated {
            let line = lines.get(statement.line.saturating_sub(1)).copied().unwrap_or_default();
            statement.quote = one_line(line).chars().take(LONGEST_QUOTE).collect();
        }
        let document = describe(CourseFile { path, text: &text }, &dates);
        let is_handout = matches!(document.r#type, DocumentType::Assignment | DocumentType::ProjectSpec);
        let fingerprint = if is_handout { Fingerprint::of(&text, &stated) } else { Fingerprint::default() };
        if !stated.is_empty() || WATCHED.contains(&document.r#type) {
            crawled.texts.insert(blob.clone(), text);
        }
        crawled.documents.push(Indexed { repo, blob, document, dates: stated, fingerprint, changed_at: None });
    }
    Ok(crawled)
}

/// A typo that is mended in the autumn must not move the spring's deadlines to the next year. So the earlier commit's
/// day stays the evidence, until it would give a date that is new another year than the newest commit's does.
fn settle(readings: &[(&str, &Reading)], evidence: Evidence<'_>, known: Known<'_>) -> (Dates, Option<Date>) {
    let fresh = dates::settle(readings, evidence);
    if known.committed.is_none() || known.committed == evidence.day() {
        return (fresh, evidence.day());
    }
    let earlier = dates::settle(readings, evidence.as_of(known.committed));
    let stood: HashSet<Date> = known.documents.iter().flat_map(|it| &it.dates).map(|old| old.when.date).collect();
    let holds = |earlier: &[Dated], fresh: &[Dated]| {
        let agreed: HashSet<&Dated> = fresh.iter().collect();
        earlier.len() >= fresh.len() && earlier.iter().all(|it| agreed.contains(it) || stood.contains(&it.date))
    };
    let is_same = (&earlier.deadlines, &earlier.exams) == (&fresh.deadlines, &fresh.exams);
    match !is_same && holds(&earlier.deadlines, &fresh.deadlines) && holds(&earlier.exams, &fresh.exams) {
        true => (earlier, known.committed),
        false => (fresh, evidence.day()),
    }
}

fn statement(kind: DateKind, place: &RepoPath, dated: &Dated) -> Statement {
    Statement {
        kind,
        place: place.clone(),
        line: dated.line,
        quote: String::new(),
        title: dated.title.clone(),
        when: When { date: dated.date, time: dated.time.clone(), zone: dated.zone.clone() },
        moved: dated.moved,
        inferred: dated.inferred,
    }
}
