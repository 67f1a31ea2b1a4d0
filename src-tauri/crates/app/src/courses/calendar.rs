//! Deadlines and exams, for the student's own calendar.

use lectern_course::calendar::{Entry, calendar};
use lectern_types::{CourseId, Result};

use super::Courses;
use super::dates::Due;
use super::tracked::Tracked;
use crate::exports::write_export;

impl Courses {
    /// The deadlines and exams of one course or of all, in iCalendar's format, and their number.
    pub fn calendar(&self, course: Option<CourseId>) -> Result<(String, usize)> {
        let all =
            self.base.read(|tx| course.map_or_else(|| Tracked::all(tx), |id| Ok(vec![Tracked::load(tx, id)?])))?;
        let mut entries = Vec::new();
        for course in &all {
            entries.extend(course.dates().iter().filter(|due| !due.dismissed).map(|due| entry(course, due)));
        }
        Ok((calendar(&entries, self.base.now()), entries.len()))
    }

    /// Writes the deadlines and exams of one course, or of all, to an .ics file. Replies with their number.
    pub fn export_calendar(&self, course: Option<CourseId>, path: String) -> Result<usize> {
        let (text, entries) = self.calendar(course)?;
        write_export(&self.base.environment.path(&path), &text).map(|()| entries)
    }
}

fn entry(course: &Tracked, due: &Due<'_>) -> Entry {
    let sources = due.stated.iter().flat_map(|stated| &stated.sources);
    let placed: Vec<_> = sources.filter_map(|source| Some((source, course.place(&source.place)?))).collect();
    let said =
        placed.iter().map(|(it, place)| format!("{}/{}, line {}: {}", place.alias, place.path, it.line, it.when));
    let doubt = due.doubt().map(|doubt| format!("Note: {doubt}."));
    let unsure = if due.guessed_zone.is_some() { " (time zone unsure)" } else { "" };
    Entry {
        uid: format!("{}@{}.lectern", due.id, course.row.id),
        title: format!("{}: {}{unsure}", course.row.code, due.title),
        notes: doubt.into_iter().chain(said).collect::<Vec<_>>().join("\n"),
        url: placed.iter().find_map(|(_, place)| place.url.clone()),
        when: due.when.clone(),
        zone: course.zone.clone(),
    }
}
