//! The courses in a few lines each, for a model. Every word from a course's pages stands in quotation marks.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use lectern_chat::Readable;
use lectern_course::gaps::Gap;
use lectern_course::schedule::RepoPath;
use lectern_store::{CourseStamp, RepoRow, Tx};
use lectern_types::{CourseId, RepoId, Result, one_line};
use parking_lot::Mutex;
use serde_json::json;

use super::dates::Due;
use super::filtered::Filtered;
use super::standing::document_counts;
use super::tracked::Tracked;
use super::{Assignment, DateKind, DocumentCount, DocumentType, WorkState};

/// In characters.
const LONGEST_TITLE: usize = 80;
const LONGEST_GAP: usize = 160;
/// A course with nothing to come is over once its last date is this far back. Staff often publish one date at a time.
const OVER_AFTER: SignedDuration = SignedDuration::from_hours(60 * 24);

/// The courses that have been read. They are cached, since each keystroke's preview asks for them.
pub(crate) struct Overview {
    stamp: CourseStamp,
    /// The time in which the clock changes none of it.
    valid: Range<Timestamp>,
    pub(super) courses: Vec<Tracked>,
    /// Each course's entry as it was last asked for.
    entries: Mutex<HashMap<CourseId, Arc<Entry>>>,
}

/// One course, as far as the filters let a model hear of it.
pub(super) struct Entry {
    /// The rules that it was made under, each with the member that it applied to.
    filters: Vec<(RepoId, Option<String>)>,
    /// Unfiltered, for matching a query. None of its text is sent.
    pub course: Tracked,
    /// The documents that the filters allow.
    pub documents: Vec<(RepoPath, DocumentType)>,
    /// For a document: the lines that warn of its doubtful dates.
    pub doubts: HashMap<RepoPath, Vec<String>>,
    head: String,
    /// Soonest first.
    coming: Vec<String>,
    exams: Vec<String>,
    /// Whether it has an open gap, be that in a hidden file.
    pub is_incomplete: bool,
    /// The open gaps that the filters allow.
    gaps: Vec<String>,
    /// Its next date and its last.
    pub next: Option<Timestamp>,
    last: Option<Timestamp>,
}

impl Overview {
    pub(super) fn of(tx: &Tx<'_>, stamp: CourseStamp, now: Timestamp) -> Result<Self> {
        let mut courses = Tracked::all(tx)?;
        courses.retain(|course| course.row.revision > 0 || !course.all_gaps().is_empty());
        let changes = courses.iter().flat_map(|course| course.turning_points(now)).filter(|&time| time > now);
        Ok(Self { stamp, valid: now..changes.min().unwrap_or(Timestamp::MAX), courses, entries: Mutex::default() })
    }

    pub(super) fn is_current(&self, stamp: CourseStamp, now: Timestamp) -> bool {
        self.stamp == stamp && self.valid.contains(&now)
    }

    /// An entry for each course. A document must pass its repository's filter, and that of each twin with its address.
    pub(super) fn entries(&self, tx: &Tx<'_>, readable: &Readable, twins: &[&RepoRow]) -> Result<Vec<Arc<Entry>>> {
        let mut cached = self.entries.lock();
        let entry = |course: &Tracked| {
            // Each member, paired with each repository whose filter applies to it.
            let mut pairs = Vec::new();
            for (_, row) in &course.members {
                let filtering = twins.iter().copied().filter(|twin| twin.url == row.url).chain([row]);
                pairs.extend(filtering.map(|filter| (row.id, filter.id)));
            }
            let rules = |&(member, filter): &(RepoId, RepoId)| (member, readable.rules(filter).map(str::to_owned));
            let filters: Vec<_> = pairs.iter().map(rules).collect();
            if let Some(known) = cached.get(&course.row.id).filter(|known| known.filters == filters) {
                return Ok(known.clone());
            }
            let documents = tx.document_types(course.row.id)?;
            let filtered = Filtered::of(course, &documents, readable, pairs);
            let entry = Arc::new(Entry::of(course, &documents, &filtered, filters, readable.now()));
            cached.insert(course.row.id, entry.clone());
            Ok(entry)
        };
        self.courses.iter().map(entry).collect()
    }
}

impl Entry {
    fn of(
        unfiltered: &Tracked,
        documents: &[(RepoPath, DocumentType)],
        filtered: &Filtered,
        filters: Vec<(RepoId, Option<String>)>,
        now: Timestamp,
    ) -> Self {
        let course = &filtered.course;
        let dates = course.dates();
        let mut doubts = HashMap::<RepoPath, Vec<String>>::new();
        for due in dates.iter().filter(|due| due.doubt().is_some()) {
            let places: HashSet<_> = due.sources().iter().map(|it| &it.place).collect();
            places.into_iter().for_each(|place| doubts.entry(place.clone()).or_default().push(line(due)));
        }
        let (progress, summary) = course.progress(&dates, course.own_work(now).as_ref(), now);
        let counts = document_counts(documents)
            .into_iter()
            .map(|DocumentCount { r#type, count }| format!("{count} {}", json!(r#type).as_str().unwrap_or_default()));
        let name = course.name().iter().map(|name| format!(" ({})", quoted(name))).collect::<String>();
        let heading = format!("{}{name}, times in {}", course.row.code, course.row.choices.time_zone);
        let counts = counts.reduce(|all, next| format!("{all}, {next}")).unwrap_or_else(|| "none".to_owned());
        let summary = quoted_within(&summary, 2 * LONGEST_TITLE);
        let coming = || dates.iter().filter(|due| !due.dismissed && due.at >= now);
        let states: HashMap<&str, &str> =
            progress.iter().filter(|it| it.known).map(|it| (it.id.as_str(), state(it))).collect();
        let with_state = |due: &Due<'_>| match due.done {
            true => line(due) + "; done",
            false => line(due) + due.assignment().and_then(|id| states.get(id)).unwrap_or(&""),
        };
        Self {
            filters,
            course: unfiltered.clone(),
            documents: documents.iter().filter(|(place, _)| filtered.allows(place)).cloned().collect(),
            doubts,
            head: format!("{heading}\n- Documents: {counts}\n- Progress: {summary}"),
            coming: coming().filter(|due| due.kind() == DateKind::Deadline).map(with_state).collect(),
            exams: coming().filter(|due| due.kind() == DateKind::Exam).take(2).map(line).collect(),
            is_incomplete: filtered.gaps.len() + filtered.hidden_gaps > 0,
            gaps: filtered.gaps.iter().map(|gap| gap_line(course, gap)).collect(),
            next: coming().next().map(|due| due.at),
            last: dates.last().map(|due| due.at),
        }
    }

    pub fn is_over(&self, now: Timestamp) -> bool {
        self.last.is_some_and(|last| now.duration_since(last) > OVER_AFTER)
    }

    /// Lists at most `most` deadlines, and half as many gaps.
    pub fn text(&self, most: usize) -> String {
        let mut text = self.head.clone();
        text.extend(self.coming.iter().take(most).map(|due| format!("\n- Due: {due}")));
        match self.coming.len().saturating_sub(most) {
            0 if self.coming.is_empty() => text += "\n- No coming deadline is known",
            0 => {}
            more => text += &format!("\n- Further deadlines not listed: {more}"),
        }
        text.extend(self.exams.iter().take(most).map(|exam| format!("\n- Exam: {exam}")));
        if self.is_incomplete {
            text += "\n- This list may be incomplete: say so when you answer about dates";
            text.extend(self.gaps.iter().take(most / 2).map(|gap| format!("\n- Gap: {gap}")));
            if let more @ 1.. = self.gaps.len().saturating_sub(most / 2) {
                text += &format!("\n- Gaps not listed: {more}");
            }
        }
        text
    }
}

pub(super) fn gap_line(course: &Tracked, gap: &Gap) -> String {
    let place = gap.place.as_ref().zip(gap.line);
    let place = place.map(|(place, line)| format!(" ({}, {})", quoted(&place.path), course.location(place, line)));
    quoted_within(&gap.text, LONGEST_GAP) + &place.unwrap_or_default()
}

fn line(due: &Due<'_>) -> String {
    let doubt = due.doubt().map(|doubt| format!(" ({doubt})")).unwrap_or_default();
    format!("{}, {}{doubt}", quoted(due.title), due.when)
}

fn state(assignment: &Assignment) -> &'static str {
    match assignment.state {
        WorkState::NotStarted => "; not started",
        WorkState::InProgress => "; in progress",
        WorkState::Done => "; done",
    }
}

/// A title from a course's page, on one line and in quotation marks that nothing in it can close.
pub(crate) fn quoted(title: &str) -> String {
    quoted_within(title, LONGEST_TITLE)
}

fn quoted_within(text: &str, characters: usize) -> String {
    let plain = one_line(text).replace(['"', '“', '”', '„', '＂'], "'");
    format!("“{}”", plain.chars().filter(|letter| !letter.is_control()).take(characters).collect::<String>())
}
