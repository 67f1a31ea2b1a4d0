//! What the student says of deadlines and assignments.

use jiff::civil::{Date, Time};
use lectern_course::schedule::Scheduled;
use lectern_course::when::When;
use lectern_store::{Correction, CourseRow};
use lectern_types::{Code, CourseId, Error, Result, one_line};

use super::tracked::Tracked;
use super::{Courses, DeadlineChange, DeadlineEdit};

impl Courses {
    /// Replies with the new deadline's id.
    pub fn add_deadline(&self, course: CourseId, deadline: DeadlineEdit) -> Result<String> {
        // Never used again, so that a calendar does not take a later deadline for this one.
        let id = format!("own-{}", &CourseId::random().to_string()[..8]);
        let correction = checked(deadline)?;
        self.change_course(course, |_, row| {
            row.marks.corrections.insert(id.clone(), correction);
            Ok(id)
        })
    }

    pub fn edit_deadline(&self, course: CourseId, deadline: String, change: DeadlineChange) -> Result<()> {
        self.change_course(course, |tx, row| {
            stated(row, &deadline)?;
            match change {
                DeadlineChange::Correct(edit) => correct(row, deadline, edit)?,
                DeadlineChange::Amend { title, date, time } => {
                    let tracked = Tracked::of(tx, row.clone())?;
                    let current = tracked.dates().into_iter().find(|due| due.id == deadline);
                    let current = current.ok_or_else(|| unknown(row, "deadline", &deadline))?;
                    let date = date.unwrap_or_else(|| current.when.date.to_string());
                    let is_retitled = title.is_some() && date == current.when.date.to_string();
                    let time = time.or_else(|| current.when.time.clone().filter(|_| is_retitled));
                    let title = title.unwrap_or_else(|| current.title.to_owned());
                    correct(row, deadline, Some(DeadlineEdit { title, date, time }))?;
                }
                DeadlineChange::Dismiss(true) => _ = row.marks.dismissed.insert(deadline),
                DeadlineChange::Dismiss(false) => _ = row.marks.dismissed.remove(&deadline),
                DeadlineChange::Reset => {
                    row.marks.dismissed.remove(&deadline);
                    row.marks.corrections.remove(&deadline);
                }
            }
            Ok(())
        })
    }

    /// Absent goes back to the estimate.
    pub fn tick_assignment(&self, course: CourseId, assignment: String, done: Option<bool>) -> Result<()> {
        self.change_course(course, |_, row| {
            row.schedule.assignment(&assignment).ok_or_else(|| unknown(row, "assignment", &assignment))?;
            match done {
                Some(done) => row.marks.ticks.insert(assignment, done),
                None => row.marks.ticks.remove(&assignment),
            };
            Ok(())
        })
    }
}

fn correct(row: &mut CourseRow, id: String, edit: Option<DeadlineEdit>) -> Result<()> {
    let stated = stated(row, &id)?;
    let earlier = row.marks.corrections.get(&id);
    match edit.map(checked).transpose()?.and_then(|edit| against(edit, stated, earlier)) {
        Some(correction) => row.marks.corrections.insert(id, correction),
        None => row.marks.corrections.remove(&id),
    };
    Ok(())
}

/// What the documents say of a deadline that exists.
fn stated<'a>(row: &'a CourseRow, id: &str) -> Result<Option<&'a Scheduled>> {
    let stated = row.schedule.dates.iter().find(|date| date.id == id);
    if stated.is_none() && !row.marks.corrections.contains_key(id) {
        return Err(unknown(row, "deadline", id));
    }
    Ok(stated)
}

/// The edit as it is kept beside what the documents say. Absent if it says the same as they do.
fn against(mut edit: Correction, stated: Option<&Scheduled>, earlier: Option<&Correction>) -> Option<Correction> {
    let own_date = earlier.filter(|it| !it.is_of_title_only()).map(|it| &it.when);
    let same_time = own_date.into_iter().chain(stated.map(Scheduled::when)).find(|it| it.time == edit.when.time);
    edit.when.zone = same_time.and_then(|it| it.zone.clone());
    let Some(stated) = stated else { return Some(edit) };
    let is_retitled = edit.title != *earlier.map_or(&stated.title, |it| &it.title);
    // Saving the earliest of several dates as it stands settles their dispute.
    let settles = stated.is_disputed() && (!is_retitled || own_date.is_some());
    if edit.when.reads_as(stated.when()) && !settles {
        return (edit.title != stated.title).then(|| Correction { stated: vec![stated.when().clone()], ..edit });
    }
    Some(Correction { stated: stated.sources.iter().map(|source| source.when.clone()).collect(), ..edit })
}

fn unknown(row: &CourseRow, what: &str, id: &str) -> Error {
    Error::new(Code::NotFound, format!("{} has no {what} with the id {id}.", row.code))
}

fn checked(edit: DeadlineEdit) -> Result<Correction> {
    let title = one_line(&edit.title);
    if title.is_empty() {
        return Err(Error::invalid("A deadline needs a title."));
    }
    let date = Date::strptime("%Y-%m-%d", edit.date.trim()).ok().filter(|date| (1970..=2999).contains(&date.year()));
    let date =
        date.ok_or_else(|| Error::invalid(format!("“{}” is not a date.", edit.date)).hint("Write it as 2026-02-20."))?;
    let time = edit.time.as_deref().filter(|time| !time.trim().is_empty()).map(time_of_day).transpose()?;
    Ok(Correction {
        title,
        when: When { date, time: time.map(|time| time.strftime("%H:%M").to_string()), zone: None },
        stated: Vec::new(),
    })
}

pub(super) fn time_of_day(typed: &str) -> Result<Time> {
    Time::strptime("%H:%M", typed.trim().replace('.', ":"))
        .map_err(|_| Error::invalid(format!("“{typed}” is not a time of day.")).hint("Write it as 23:59."))
}
