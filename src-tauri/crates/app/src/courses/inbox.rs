//! Nudges: raising each once, and passing it on to the desktop.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_course::news::CourseUpdate;
use lectern_prompt::citation::{Excerpt, Row, diff};
use lectern_store::{CourseRow, NudgeChannel, NudgeDetail, NudgeRow, Tx};
use lectern_types::Result;

use super::tracked::Tracked;
use super::typed::time_of_day;
use super::{CourseSettings, Courses, Nudge, QuietHours};

/// How many the inbox shows.
pub(super) const SHOWN: u32 = 200;
const MOST_DIFF_ROWS: usize = 400;
const DIFF_TIME: Duration = Duration::from_millis(500);

impl Courses {
    /// From now on `notify` gets each nudge that is due a desktop notification, and says whether it showed it.
    pub fn notify_with(&self, notify: impl Fn(&Nudge) -> bool + Send + Sync + 'static) {
        *self.notifier.lock() = Some(Box::new(notify));
    }

    pub fn nudge_diff(&self, nudge: String) -> Result<Vec<Row>> {
        Ok(self.base.read(|tx| tx.nudge_diff(&nudge))?.unwrap_or_default())
    }

    pub fn mark_nudges_read(&self, nudges: Vec<String>) -> Result<()> {
        self.change(|tx| nudges.iter().try_for_each(|key| tx.mark_nudge_read(key, self.base.now())))
    }

    /// Gives `print` the unread nudges that no terminal has shown yet, oldest first. Unless it says that it has printed
    /// them, they come again. The desktop still gets them.
    pub fn report_nudges(&self, print: impl FnOnce(&[Nudge]) -> Result<bool>) -> Result<()> {
        let now = self.base.now();
        let nudges = self
            .base
            .read(|tx| Ok(views(&Tracked::all(tx)?, tx.undelivered_nudges(NudgeChannel::Terminal, now)?, now)))?;
        if !print(&nudges)? || nudges.is_empty() {
            return Ok(());
        }
        self.base
            .write(|tx| nudges.iter().try_for_each(|it| tx.mark_nudge_delivered(&it.id, NudgeChannel::Terminal, now)))
    }

    /// In quiet hours they wait, as they do while the desktop fails to show them. Muted ones are passed over for good.
    pub(crate) fn deliver_nudges(&self) -> Result<()> {
        let notifier = self.notifier.lock();
        let Some(notify) = notifier.as_ref() else { return Ok(()) };
        let now = self.base.now();
        let (waiting, settings): (_, CourseSettings) =
            self.base.read(|tx| Ok((tx.undelivered_nudges(NudgeChannel::Desktop, now)?, tx.course_settings()?)))?;
        if waiting.is_empty() || settings.quiet_hours.is_some_and(|hours| hours.hold(now)) {
            return Ok(());
        }
        let courses = self.base.read(Tracked::all)?;
        let mut is_shown = true;
        for nudge in views(&courses, waiting, now) {
            let is_muted =
                settings.muted || courses.iter().any(|it| it.row.id == nudge.course_id && it.row.choices.muted);
            // After one failure the rest wait too, and so keep their order.
            is_shown = is_shown && (is_muted || notify(&nudge));
            if is_shown || is_muted {
                self.base.write(|tx| tx.mark_nudge_delivered(&nudge.id, NudgeChannel::Desktop, now))?;
            }
        }
        Ok(())
    }
}

/// `course` is as it was before the reading that found the news.
pub(super) fn add_news(tx: &Tx<'_>, course: &CourseRow, all: Vec<CourseUpdate>, now: Timestamp) -> Result<()> {
    for (number, update) in all.into_iter().enumerate() {
        let CourseUpdate { kind, title, text, place, line, assignment, blobs, told } = update;
        let texts = match blobs {
            Some((old, new)) => tx.course_text(&old)?.zip(tx.course_text(&new)?),
            None => None,
        };
        let rows = texts
            .zip(place.as_ref())
            .map(|((old, new), place)| diff(&Excerpt::whole(&place.path, &old), &new, Instant::now() + DIFF_TIME));
        let rows = rows.map(|rows| around(rows, line)).filter(|rows| !rows.is_empty());
        let key = format!("{}/{}/{number}", course.id, course.revision);
        let detail = NudgeDetail { title, text, place, line, assignment, told, reminder: None };
        let nudge = NudgeRow { key, course: course.id, kind, detail, at: now, read: false, has_diff: false };
        tx.add_nudge(&nudge, rows.as_ref())?;
    }
    Ok(())
}

/// Of a long diff, the part that holds the line.
fn around(rows: Vec<Row>, line: Option<usize>) -> Vec<Row> {
    let at = rows.iter().position(|row| line.is_some() && row.now == line).unwrap_or(0);
    let hidden = rows.len().saturating_sub(MOST_DIFF_ROWS);
    let first = at.saturating_sub(MOST_DIFF_ROWS / 2).min(hidden);
    let gap = (hidden > 0).then(|| Row::gap(format!("{hidden} more rows are not shown")));
    rows.into_iter().skip(first).take(MOST_DIFF_ROWS).chain(gap).collect()
}

/// Those of other courses than these are left out.
pub(super) fn views(courses: &[Tracked], rows: Vec<NudgeRow>, now: Timestamp) -> Vec<Nudge> {
    let view = |row: NudgeRow| {
        let course = courses.iter().find(|course| course.row.id == row.course)?;
        let text = course.text_as_of(&row, now);
        let NudgeDetail { title, place, line, assignment, .. } = row.detail;
        Some(Nudge {
            id: row.key,
            kind: row.kind,
            course: course.row.code.clone(),
            course_id: row.course,
            title,
            text,
            at: format!("{:.0}", row.at),
            read: row.read,
            location: place.as_ref().zip(line).map(|(place, line)| course.location(place, line)),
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
