//! From a snapshot to its documents' types, fields and dates. Only what has changed is read.

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use lectern_course::dates::{self, Dated, Dates, Reading, is_markdown};
use lectern_course::documents::describe;
use lectern_course::news::WATCHED;
use lectern_course::schedule::{Indexed, Place, Statement};
use lectern_course::terms::DateKind;
use lectern_course::when::When;
use lectern_course::{Evidence, Source};
use lectern_library::Snapshot;
use lectern_text::one_line;
use lectern_types::{Entry, Format, RepoId, Result};

/// Larger Markdown is generated, or a whole book.
const LARGEST_MARKDOWN: u64 = 256 * 1024;
/// On top of these, clutter is out as everywhere.
const RULES: &str = "!.github/";
/// In characters. A table's row can be very long.
const LONGEST_QUOTE: usize = 400;

/// The files that count as a course's documents, and that `wanted` allows. Those that prove to have no text are out.
pub(super) fn document_files(snapshot: &Snapshot, wanted: impl Fn(&Entry) -> bool) -> Result<Vec<usize>> {
    let is_document = |entry: &Entry| match Format::of(&entry.path) {
        Format::Plain => is_markdown(&entry.path) && entry.size <= LARGEST_MARKDOWN,
        _ => true,
    };
    let counts = |&file: &usize| is_document(&snapshot.entries()[file]) && wanted(&snapshot.entries()[file]);
    let files = || snapshot.included(RULES).into_iter().filter(counts).collect::<Vec<_>>();
    snapshot.learn(&files())?;
    Ok(files())
}

/// `name` is the repository's or the folder's.
pub(super) fn evidence<'a>(snapshot: &Snapshot, name: &'a str) -> Evidence<'a> {
    let committed = snapshot.history().and_then(|history| Timestamp::from_second(history.committed_at()?).ok());
    Evidence { name, committed: committed.map(|at| TimeZone::UTC.to_datetime(at).date()) }
}

/// A folder's name, or a remote's owner and name: courses often have their term in the former.
pub(super) fn name_of(url: &str) -> String {
    let parts = url.trim_end_matches(".git").rsplit(['/', '\\', ':']).filter(|part| !part.is_empty());
    let is_folder = matches!(lectern_git::Source::from_stored(url), Ok(lectern_git::Source::Folder(_)));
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
    let (mut readings, mut loaded) = (Vec::new(), HashMap::new());
    for &file in files.iter().filter(|&&file| is_markdown(snapshot.files().path(file))) {
        let load = || snapshot.text(file).inspect(|text| drop(loaded.insert(file, text.clone())));
        readings.push((snapshot.files().path(file), snapshot.reading(file, load)?));
    }
    let readings: Vec<_> = readings.iter().map(|(path, reading)| (*path, reading)).collect();
    let (dates, committed) = settle(&readings, evidence, known);
    let deadlines = dates.deadlines.iter().map(|dated| (DateKind::Deadline, dated));
    let all: Vec<(DateKind, &Dated)> = deadlines.chain(dates.exams.iter().map(|it| (DateKind::Exam, it))).collect();

    let mut crawled = Crawled { files_read: loaded.len(), committed, ..Crawled::default() };
    for &file in files {
        let Entry { path, blob, .. } = &snapshot.entries()[file];
        let (blob, place) = (blob.to_string(), Place { repo, path: path.clone() });
        let own = all.iter().filter(|(_, dated)| dated.path == *path);
        let mut stated: Vec<Statement> = own.map(|&(kind, dated)| statement(kind, &place, dated)).collect();
        // Another file can settle this one's year differently, and its fields and summary name its dates.
        let is_same = |old: &Indexed| {
            let unquoted = old.dates.iter().map(|old| Statement { quote: String::new(), ..old.clone() });
            old.is_at(&place) && old.blob == blob && unquoted.eq(stated.iter().cloned())
        };
        if let Some(&old) = known.documents.iter().find(|old| is_same(old)) {
            crawled.documents.push(old.clone());
            continue;
        }
        crawled.files_read += usize::from(!loaded.contains_key(&file));
        let text = loaded.remove(&file).map_or_else(|| snapshot.text(file), Ok)?;
        for statement in &mut stated {
            let line = text.lines().nth(statement.line.saturating_sub(1)).unwrap_or_default();
            statement.quote = one_line(line).chars().take(LONGEST_QUOTE).collect();
        }
        let document = describe(Source { path, text: &text }, &dates);
        if !stated.is_empty() || WATCHED.contains(&document.r#type) {
            crawled.texts.insert(blob.clone(), text);
        }
        crawled.documents.push(Indexed { repo, blob, document, dates: stated, changed_at: None });
    }
    Ok(crawled)
}

/// A typo that is mended in the autumn must not move the spring's deadlines to the next year. So the earlier commit's
/// day stays the evidence, until it would give a date that is new another year than the newest commit's does.
fn settle(readings: &[(&str, &Reading)], evidence: Evidence<'_>, known: Known<'_>) -> (Dates, Option<Date>) {
    let fresh = dates::settle(readings, evidence);
    if known.committed.is_none() || known.committed == evidence.committed {
        return (fresh, evidence.committed);
    }
    let earlier = dates::settle(readings, Evidence { committed: known.committed, ..evidence });
    let stood = |dated: &Dated| known.documents.iter().flat_map(|it| &it.dates).any(|old| old.when.date == dated.date);
    let holds = |earlier: &[Dated], fresh: &[Dated]| {
        earlier.len() >= fresh.len() && earlier.iter().all(|dated| fresh.contains(dated) || stood(dated))
    };
    let is_same = (&earlier.deadlines, &earlier.exams) == (&fresh.deadlines, &fresh.exams);
    match !is_same && holds(&earlier.deadlines, &fresh.deadlines) && holds(&earlier.exams, &fresh.exams) {
        true => (earlier, known.committed),
        false => (fresh, evidence.committed),
    }
}

fn statement(kind: DateKind, place: &Place, dated: &Dated) -> Statement {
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
