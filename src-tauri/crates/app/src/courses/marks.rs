//! What the student says of deadlines and exams.

use lectern_course::schedule::Scheduled;
use lectern_store::{Added, Correction, CourseRow};
use lectern_types::{Code, CourseId, Error, Result, one_line};

use super::tracked::Tracked;
use super::{Courses, DateKind, DeadlineChange, DeadlineEdit, typed};

impl Courses {
    /// Replies with its id. An exam is changed as a deadline is.
    pub fn add_date(&self, course: CourseId, kind: DateKind, date: DeadlineEdit) -> Result<String> {
        let own = checked(date)?;
        self.change_course(course, |_, row| Ok(add_own(row, own, Added { kind, gap: None, proposal: None })))
    }

    pub fn edit_deadline(&self, course: CourseId, deadline: String, change: DeadlineChange) -> Result<()> {
        self.change_course(course, |tx, row| {
            stated(row, &deadline)?;
            let tracked = Tracked::of(tx, row.clone())?;
            let current = tracked.dates().into_iter().find(|due| due.id == deadline);
            let edit = match change {
                DeadlineChange::Correct(edit) => edit,
                DeadlineChange::Amend { title, date, time } => {
                    let current = current.as_ref().ok_or_else(|| unknown(row, "deadline", &deadline))?;
                    let date = date.unwrap_or_else(|| current.when.date.to_string());
                    let is_retitled = title.is_some() && date == current.when.date.to_string();
                    let time = time.or_else(|| current.when.time.clone().filter(|_| is_retitled));
                    Some(DeadlineEdit { title: title.unwrap_or_else(|| current.title.to_owned()), date, time })
                }
                DeadlineChange::Dismiss(dismissed) => {
                    row.marks.dismissed.remove(&deadline);
                    row.marks.dismissed.extend(dismissed.then_some(deadline));
                    return Ok(());
                }
                DeadlineChange::Reset => {
                    row.marks.dismissed.remove(&deadline);
                    None
                }
            };
            // An edit is the student's last word, so it overrules the date that they once gave to its gap.
            if let Some(own) = current.and_then(|due| due.replaces) {
                if row.marks.done.contains(own) {
                    row.marks.done.insert(deadline.clone());
                }
                forget_own(row, own);
            }
            correct(row, deadline, edit)
        })
    }
}

/// Returns its id, which is never used again, so that a calendar does not take a later date for this one.
pub(super) fn add_own(row: &mut CourseRow, own: Correction, added: Added) -> String {
    let id = fresh_id("own");
    row.marks.corrections.insert(id.clone(), own);
    row.marks.added.insert(id.clone(), added);
    id
}

pub(super) fn fresh_id(prefix: &str) -> String {
    format!("{prefix}-{}", &CourseId::random().to_string()[..8])
}

/// Deletes a date that the student added.
pub(super) fn forget_own(row: &mut CourseRow, id: &str) {
    row.marks.corrections.remove(id);
    row.marks.added.remove(id);
    row.marks.done.remove(id);
    row.marks.dismissed.remove(id);
}

fn correct(row: &mut CourseRow, id: String, edit: Option<DeadlineEdit>) -> Result<()> {
    let stated = stated(row, &id)?;
    let earlier = row.marks.corrections.get(&id);
    match edit.map(checked).transpose()?.and_then(|edit| against(edit, stated, earlier)) {
        Some(correction) => _ = row.marks.corrections.insert(id, correction),
        None if row.marks.added.contains_key(&id) => forget_own(row, &id),
        None => _ = row.marks.corrections.remove(&id),
    }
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

pub(super) fn unknown(row: &CourseRow, what: &str, id: &str) -> Error {
    Error::new(Code::NotFound, format!("{} has no {what} with the id {id}.", row.code))
}

pub(super) fn checked(edit: DeadlineEdit) -> Result<Correction> {
    let title = one_line(&edit.title);
    if title.is_empty() {
        return Err(Error::invalid("A deadline or an exam needs a title."));
    }
    Ok(Correction { title, when: typed::when(&edit.date, edit.time.as_deref())?, stated: Vec::new() })
}
