//! Nudges: raising each once, and passing it on to the desktop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use lectern_course::news::News;
use lectern_prompt::citation::{Excerpt, Row, diff};
use lectern_store::{CourseRow, NudgeDetail, NudgeRow, Outlet, Tx};
use lectern_types::{Result, counted};

use super::Tracked;
use super::marks::time_of_day;
use super::standing::Due;
use super::views::{CourseSettings, DateKind, Nudge, NudgeDiff, NudgeKind, QuietHours, WorkState};
use crate::App;

/// How many the inbox shows.
pub(super) const SHOWN: u32 = 200;
pub(super) const NEAR: SignedDuration = SignedDuration::from_hours(3 * 24);
pub(super) const IDLE: SignedDuration = SignedDuration::from_hours(5 * 24);
const MOST_DIFF_ROWS: usize = 400;
const DIFF_TIME: Duration = Duration::from_millis(500);

pub(super) type Notifier = Arc<dyn Fn(&Nudge) + Send + Sync>;

impl App {
    /// From now on `notify` gets each nudge that is due a desktop notification.
    pub fn notify_with(&self, notify: impl Fn(&Nudge) + Send + Sync + 'static) {
        *self.course_jobs.notifier.lock() = Some(Arc::new(notify));
    }

    pub fn nudge_diff(&self, nudge: String) -> Result<NudgeDiff> {
        Ok(NudgeDiff { rows: self.store.read(|tx| tx.nudge_diff(&nudge))?.unwrap_or_default() })
    }

    pub fn mark_nudges_read(&self, nudges: Vec<String>) -> Result<()> {
        self.change_courses(|tx| nudges.iter().try_for_each(|key| tx.mark_nudge_read(key, self.now())))
    }

    /// The unread nudges that no terminal has been given yet, oldest first. The desktop still gets them.
    pub fn take_unreported_nudges(&self) -> Result<Vec<Nudge>> {
        self.store.write(|tx| Ok(views(&Tracked::all(tx)?, tx.take_nudges(Outlet::Terminal, self.now())?)))
    }

    /// In quiet hours they wait. Those that are muted are passed over for good.
    pub(super) fn deliver_nudges(&self) -> Result<()> {
        let Some(notify) = self.course_jobs.notifier.lock().clone() else { return Ok(()) };
        let (waiting, settings): (_, CourseSettings) =
            self.store.read(|tx| Ok((tx.nudges_for(Outlet::Desktop)?, tx.course_settings()?)))?;
        if waiting.is_empty() || settings.quiet_hours.is_some_and(|hours| hours.hold(self.now())) {
            return Ok(());
        }
        let nudges = self.store.write(|tx| {
            let mut heard = Tracked::all(tx)?;
            heard.retain(|course| !settings.muted && !course.row.choices.muted);
            Ok(views(&heard, tx.take_nudges(Outlet::Desktop, self.now())?))
        })?;
        nudges.iter().for_each(|nudge| notify(nudge));
        Ok(())
    }

    /// The nudges that near deadlines call for, and that have not been raised. Without a work repository's history
    /// there are none, since nothing is known of what the student has done.
    pub(super) fn near_nudges(&self, tx: &Tx<'_>, course: &Tracked) -> Result<Vec<NudgeRow>> {
        let (now, dates) = (self.now(), course.dates());
        let key = |due: &Due<'_>| format!("{}/near/{}/{}", course.row.id, due.id, due.when.date);
        let mut near = Vec::new();
        for due in dates.iter().filter(|due| due.kind() == DateKind::Deadline && !due.dismissed) {
            if due.at > now && due.at.duration_since(now) <= NEAR && !tx.has_nudge(&key(due))? {
                near.push(due);
            }
        }
        let has_history = course.members.iter().flat_map(|(member, _)| &member.work).any(|work| work.has_history);
        if near.is_empty() || !has_history {
            return Ok(Vec::new());
        }
        let (last, (progress, _)) = course
            .with_own_work(now, |own| (own.and_then(|own| own.last_commit_at()), course.progress(&dates, own, now)));
        let idle = match last.map(|at| now.duration_since(at)) {
            Some(idle) if idle < IDLE => return Ok(Vec::new()),
            Some(idle) => format!("Your last commit was {} ago.", counted(idle.as_hours() as usize / 24, "day")),
            None => "No commit of yours beyond the starter code has been seen.".to_owned(),
        };
        let missed = near.iter().map(|due| due.assignment().map_or(Ok(None), |id| self.missed_ideas(tx, course, id)));
        let missed = missed.collect::<Result<Vec<_>>>()?;
        let nudges = near.into_iter().zip(missed).filter_map(|(due, missed)| {
            let assignment = progress.iter().find(|it| Some(it.id.as_str()) == due.assignment());
            let state = match (assignment.map(|it| it.state), missed) {
                (Some(WorkState::Done), _) => return None,
                (Some(WorkState::NotStarted), Some(missed)) => format!(", not started, and {missed}"),
                (Some(WorkState::NotStarted), None) => ", and not started".to_owned(),
                (_, missed) => missed.map(|missed| format!(", and {missed}")).unwrap_or_default(),
            };
            let text = format!("{} is due {} ({}){state}. {idle}", due.title, in_days(due, course, now), due.when);
            let source = due.stated.map(|stated| &stated.sources[0]);
            let (place, line) = source.map(|source| (source.place.clone(), source.line)).unzip();
            let assignment = due.assignment().map(Into::into);
            let detail = NudgeDetail { title: due.title.to_owned(), text, place, line, assignment, told: None };
            Some(nudge_row(key(due), &course.row, NudgeKind::DeadlineNear, detail, now))
        });
        Ok(nudges.collect())
    }
}

fn in_days(due: &Due<'_>, course: &Tracked, now: Timestamp) -> String {
    match due.when.date.duration_since(course.zone.to_datetime(now).date()).as_hours() / 24 {
        ..=0 => "today".to_owned(),
        1 => "tomorrow".to_owned(),
        days => format!("in {days} days"),
    }
}

fn nudge_row(key: String, course: &CourseRow, kind: NudgeKind, detail: NudgeDetail, at: Timestamp) -> NudgeRow {
    NudgeRow { key, course: course.id, kind, detail, at, read: false, has_diff: false }
}

/// `course` is as it was before the reading that found the news.
pub(super) fn add_news(tx: &Tx<'_>, course: &CourseRow, all: Vec<News>, now: Timestamp) -> Result<()> {
    for (number, News { kind, title, text, place, line, assignment, blobs, told }) in all.into_iter().enumerate() {
        let texts = match blobs {
            Some((old, new)) => tx.course_text(&old)?.zip(tx.course_text(&new)?),
            None => None,
        };
        let rows = texts.map(|(old, new)| diff(&Excerpt::whole(&place.path, &old), &new, Instant::now() + DIFF_TIME));
        let rows = rows.map(|rows| around(rows, line)).filter(|rows| !rows.is_empty());
        let key = format!("{}/{}/{number}", course.id, course.revision);
        let detail = NudgeDetail { title, text, place: Some(place), line, assignment, told };
        tx.add_nudge(&nudge_row(key, course, kind, detail, now), rows.as_ref())?;
    }
    Ok(())
}

/// Of a long diff, the part that holds the line.
fn around(rows: Vec<Row>, line: Option<usize>) -> Vec<Row> {
    let at = rows.iter().position(|row| line.is_some() && row.now == line).unwrap_or(0);
    let first = at.saturating_sub(MOST_DIFF_ROWS / 2).min(rows.len().saturating_sub(MOST_DIFF_ROWS));
    let (mut shown, cut) =
        (rows[first..].iter().take(MOST_DIFF_ROWS).cloned().collect::<Vec<_>>(), rows.len() > MOST_DIFF_ROWS);
    shown.extend(cut.then(|| Row::gap(format!("{} more rows are not shown", rows.len() - MOST_DIFF_ROWS))));
    shown
}

/// Those of other courses than these are left out.
pub(super) fn views(courses: &[Tracked], rows: Vec<NudgeRow>) -> Vec<Nudge> {
    let view = |row: NudgeRow| {
        let course = courses.iter().find(|course| course.row.id == row.course)?;
        let NudgeDetail { title, text, place, line, assignment, .. } = row.detail;
        Some(Nudge {
            id: row.key,
            kind: row.kind,
            course: course.row.code.clone(),
            course_id: row.course,
            title,
            text,
            at: format!("{:.0}", row.at),
            read: row.read,
            place: place.and_then(|place| course.place(&place)),
            line,
            assignment,
            has_diff: row.has_diff,
        })
    };
    rows.into_iter().filter_map(view).collect()
}

impl QuietHours {
    fn hold(&self, now: Timestamp) -> bool {
        let (Ok(from), Ok(to)) = (time_of_day(&self.from), time_of_day(&self.to)) else { return false };
        let time = TimeZone::system().to_datetime(now).time();
        if from <= to { (from..to).contains(&time) } else { !(to..from).contains(&time) }
    }
}
