//! Deadlines and exams, for the student's own calendar: exported once, or kept up to date in a file.

use std::path::Path;

use itertools::Itertools;
use lectern_calendar::Start;
use lectern_calendar::export::{Item, revise, text};
use lectern_store::{FeedOrigin, KeptCalendarRow, Tx};
use lectern_types::{CourseId, Error, Result};

use super::dates::Due;
use super::kept_file::{holds, replace_own};
use super::reminders::reminder_days;
use super::tracked::Tracked;
use super::{Courses, KeptCalendar};
use crate::exports::write_export;

impl Courses {
    /// The deadlines and exams of one course or of all, in iCalendar's format, and their number. Those that were
    /// exported before and are gone are there as cancelled, and are not counted.
    pub fn calendar(&self, course: Option<CourseId>) -> Result<(String, usize)> {
        self.base.write(|tx| course.map(|id| tx.course(id)).transpose().and_then(|_| self.export(tx, course)))
    }

    /// Writes the deadlines and exams of one course, or of all, to an .ics file. Replies with their number.
    pub fn export_calendar(&self, course: Option<CourseId>, path: String) -> Result<usize> {
        let (text, entries) = self.calendar(course)?;
        write_export(&self.base.environment.path(&path), &text).map(|()| entries)
    }

    /// Writes that file now, and again whenever its entries change. With no path that ends, and the file stays.
    pub fn keep_calendar(&self, course: Option<CourseId>, path: Option<String>) -> Result<()> {
        let kept = path.map(|path| self.start_keeping(course, &self.base.environment.path(&path))).transpose()?;
        self.change(|tx| {
            // One that is left with this file is of a course that has been removed.
            let is_replaced = |old: &KeptCalendarRow| old.course == course || kept.iter().any(|it| it.path == old.path);
            let others = tx.kept_calendars()?.into_iter().filter(|old| !is_replaced(old));
            tx.set_kept_calendars(&others.chain(kept.clone()).collect::<Vec<_>>())
        })
    }

    pub fn kept_calendars(&self) -> Result<Vec<KeptCalendar>> {
        self.base.read(kept_views)
    }

    /// A file that cannot be written keeps its error, and is tried again at the next change or sync.
    pub(super) fn update_kept_calendars(&self) -> Result<()> {
        let _alone = self.exporting.lock();
        for kept in self.base.read(|tx| tx.kept_calendars())? {
            let written = self.bring_up_to_date(&kept);
            if written == Ok(false) && kept.error.is_none() {
                continue;
            }
            let written_at = if written == Ok(true) { self.base.now() } else { kept.written_at };
            self.base.write(|tx| {
                let mut all = tx.kept_calendars()?;
                for same in all.iter_mut().filter(|it| (it.course, &it.path) == (kept.course, &kept.path)) {
                    (same.written_at, same.error) = (written_at, written.clone().err());
                }
                tx.set_kept_calendars(&all)
            })?;
        }
        Ok(())
    }

    /// Whether the file had to be written. Another process may have written a newer one meanwhile, so each write is
    /// followed by another look.
    fn bring_up_to_date(&self, KeptCalendarRow { course, path, .. }: &KeptCalendarRow) -> Result<bool> {
        const MOST_WRITES: usize = 3;
        for writes in 0..MOST_WRITES {
            let (text, _) = self.base.write(|tx| self.export(tx, *course))?;
            if holds(path, &text) {
                return Ok(writes > 0);
            }
            replace_own(path, &text)?;
        }
        Ok(true)
    }

    fn start_keeping(&self, course: Option<CourseId>, path: &Path) -> Result<KeptCalendarRow> {
        let resolved = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let target = resolved(path);
        let (courses, kept) = self.base.read(|tx| Ok((Tracked::all(tx)?, kept_views(tx)?)))?;
        if courses.iter().flat_map(|it| &it.feeds).any(|feed| feed.origin == FeedOrigin::File(target.clone())) {
            return Err(Error::invalid("A course follows the calendar in that file.").hint("Choose another file."));
        }
        if kept.iter().any(|other| other.course != course && Path::new(&other.path) == target) {
            return Err(Error::invalid("Another calendar is kept in that file.").hint("Choose another file."));
        }
        let (text, _) = self.calendar(course)?;
        if !holds(&target, &text) {
            replace_own(&target, &text)?;
        }
        Ok(KeptCalendarRow { course, path: resolved(path), written_at: self.base.now(), error: None })
    }

    /// Notes what it exports. A course that has been removed has no dates, so all of its are cancelled.
    fn export(&self, tx: &Tx<'_>, only: Option<CourseId>) -> Result<(String, usize)> {
        let courses = Tracked::all(tx)?;
        let ids = courses.iter().map(|course| course.row.id).chain(tx.exported_courses()?).sorted().dedup();
        let mut all = Vec::new();
        for id in ids.filter(|&id| only.is_none_or(|only| only == id)) {
            let items = courses.iter().filter(|course| course.row.id == id).flat_map(items).collect();
            let earlier = tx.exported(id)?;
            let revised = revise(&earlier, items, self.base.now());
            if revised != earlier {
                tx.set_exported(id, &revised)?;
            }
            all.extend(revised);
        }
        Ok((text(&all), all.iter().filter(|it| !it.cancelled).count()))
    }
}

/// Without those of removed courses.
pub(super) fn kept_views(tx: &Tx<'_>) -> Result<Vec<KeptCalendar>> {
    let all = tx.kept_calendars()?.into_iter().filter(|kept| kept.course.is_none_or(|id| tx.course(id).is_ok()));
    let view = |KeptCalendarRow { course, path, written_at, error }| KeptCalendar {
        course,
        path: path.display().to_string(),
        written_at: format!("{written_at:.0}"),
        error,
    };
    Ok(all.map(view).collect())
}

fn items(course: &Tracked) -> Vec<Item> {
    course.dates().iter().filter(|due| !due.dismissed).map(|due| item(course, due)).collect()
}

fn item(course: &Tracked, due: &Due<'_>) -> Item {
    let placed: Vec<_> = due.sources().iter().filter_map(|source| Some((source, course.place_of(source)?))).collect();
    let said = placed.iter().map(|(it, place)| match place.calendar {
        true => format!("{}: {}", place.alias, it.when),
        false => format!("{}/{}, {}: {}", place.alias, place.path, course.location(&it.place, it.line), it.when),
    });
    let doubt = due.doubt().map(|doubt| format!("Note: {doubt}."));
    let unsure = if due.guessed_zone.is_some() { " (time zone unsure)" } else { "" };
    Item {
        uid: Item::uid(due.id, course.row.id),
        kind: due.kind(),
        title: format!("{}: {}{unsure}", course.row.code, due.title),
        notes: doubt.into_iter().chain(said).join("\n"),
        url: placed.iter().find_map(|(_, place)| place.url.clone()),
        start: if due.when.time.is_some() {
            Start::Instant { at: due.at, zone: None }
        } else {
            Start::Day(due.when.date)
        },
        alarms: if due.done { Vec::new() } else { reminder_days(due.kind()).collect() },
    }
}
