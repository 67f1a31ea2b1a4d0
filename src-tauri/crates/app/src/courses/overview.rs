//! The courses in a few lines each, for a model. Every word from a course's pages stands in quotation marks.

use std::collections::HashMap;
use std::ops::Range;

use jiff::{SignedDuration, Timestamp};
use lectern_store::{CourseStamp, RepoRow, Tx};
use lectern_types::{Result, one_line};
use serde_json::json;

use super::standing::{Due, document_counts};
use super::tracked::Tracked;
use super::views::{Assignment, DateKind, DocumentCount, WorkState};

/// In characters.
const LONGEST_TITLE: usize = 80;
/// A course with nothing to come is over once its last date is this far back. Staff often publish one date at a time.
const OVER_AFTER: SignedDuration = SignedDuration::from_hours(60 * 24);

/// One course's part of the overview.
pub(super) struct Entry {
    head: String,
    /// Soonest first.
    coming: Vec<String>,
    exams: Vec<String>,
    /// Its next date and its last.
    pub next: Option<Timestamp>,
    last: Option<Timestamp>,
}

/// The courses that have been read. Each keystroke's preview asks for them, and few find them changed.
pub(super) struct Overview {
    stamp: CourseStamp,
    /// The time in which the clock changes none of it.
    holds: Range<Timestamp>,
    pub courses: Vec<Tracked>,
    pub entries: Vec<Entry>,
}

impl Overview {
    /// The filters of `twins` apply too.
    pub fn of(tx: &Tx<'_>, stamp: CourseStamp, twins: &[RepoRow], now: Timestamp) -> Result<Self> {
        let (mut courses, mut entries) = (Tracked::all(tx)?, Vec::new());
        courses.retain(|course| course.row.revision > 0);
        for course in &courses {
            let (documents, mut sendable) = (tx.document_types(course.row.id)?, course.clone());
            sendable.keep_to_filters(&documents, twins);
            entries.push(Entry::of(&sendable, &document_counts(&documents), now));
        }
        let changes = courses.iter().flat_map(|course| course.turning_points(now)).filter(|&time| time > now);
        Ok(Self { stamp, holds: now..changes.min().unwrap_or(Timestamp::MAX), courses, entries })
    }

    pub fn is_current(&self, stamp: CourseStamp, now: Timestamp) -> bool {
        self.stamp == stamp && self.holds.contains(&now)
    }
}

impl Entry {
    fn of(course: &Tracked, counts: &[DocumentCount], now: Timestamp) -> Self {
        let dates = course.dates();
        let (progress, summary) = course.with_own_work(now, |own| course.progress(&dates, own, now));
        let counts = counts
            .iter()
            .map(|DocumentCount { r#type, count }| format!("{count} {}", json!(r#type).as_str().unwrap_or_default()));
        let name = course.row.name.iter().map(|name| format!(" ({})", quoted(name))).collect::<String>();
        let (code, zone) = (&course.row.code, &course.row.choices.time_zone);
        let (counts, summary) = (counts.collect::<Vec<_>>().join(", "), quoted_within(&summary, 2 * LONGEST_TITLE));
        let coming = || dates.iter().filter(|due| !due.dismissed && due.at >= now);
        let states: HashMap<&str, &str> =
            progress.iter().filter(|it| it.known).map(|it| (it.id.as_str(), state(it))).collect();
        let with_state = |due: &Due<'_>| line(due) + due.assignment().and_then(|id| states.get(id)).unwrap_or(&"");
        Self {
            head: format!("{code}{name}, times in {zone}\n- Documents: {counts}\n- Progress: {summary}"),
            coming: coming().filter(|due| due.kind() == DateKind::Deadline).map(with_state).collect(),
            exams: coming().filter(|due| due.kind() == DateKind::Exam).take(2).map(line).collect(),
            next: coming().next().map(|due| due.at),
            last: dates.last().map(|due| due.at),
        }
    }

    pub fn is_over(&self, now: Timestamp) -> bool {
        self.last.is_some_and(|last| now.duration_since(last) > OVER_AFTER)
    }

    /// With so many deadlines at most.
    pub fn text(&self, most: usize) -> String {
        let mut text = self.head.clone();
        text.extend(self.coming.iter().take(most).map(|due| format!("\n- Due: {due}")));
        match self.coming.len().saturating_sub(most) {
            0 if self.coming.is_empty() => text += "\n- No coming deadline is known",
            0 => {}
            more => text += &format!("\n- Further deadlines not listed: {more}"),
        }
        text.extend(self.exams.iter().take(most).map(|exam| format!("\n- Exam: {exam}")));
        text
    }
}

pub(super) fn line(due: &Due<'_>) -> String {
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
