//! Ticks on assignments and on single deadlines, which always agree.
//!
//! An assignment's tick covers all its deadlines. Ticking them one by one ticks the assignment too, but that is worked
//! out and not stored, so a deadline that is published later opens it again.

use lectern_course::gaps::Gap;
use lectern_store::CourseRow;
use lectern_types::{CourseId, Result};

use super::dates::Due;
use super::marks::unknown;
use super::tracked::Tracked;
use super::{Courses, DateKind, WorkState};

impl Courses {
    /// Absent goes back to the estimate.
    pub fn tick_assignment(&self, course: CourseId, assignment: String, done: Option<bool>) -> Result<()> {
        self.change_course(course, |tx, row| {
            row.schedule.assignment(&assignment).ok_or_else(|| unknown(row, "assignment", &assignment))?;
            row.marks.ticks.remove(&assignment);
            let course = Tracked::of(tx, row.clone())?;
            let dates = course.dates();
            let own = dates_of(&dates, &assignment);
            if done != Some(true) && is_ticked_off(&assignment, &own, &course.open_gaps()) {
                own.iter().for_each(|due| untick(row, due));
            }
            row.marks.ticks.extend(done.map(|done| (assignment, done)));
            Ok(())
        })
    }

    /// For any deadline or exam. Taking one tick from a finished assignment leaves its other deadlines ticked.
    pub fn tick_deadline(&self, course: CourseId, deadline: String, done: bool) -> Result<()> {
        let now = self.base.now();
        self.change_course(course, |tx, row| {
            let course = Tracked::of(tx, row.clone())?;
            let dates = course.dates();
            let due = dates.iter().find(|due| due.id == deadline).ok_or_else(|| unknown(row, "deadline", &deadline))?;
            if done {
                row.marks.done.insert(deadline);
                return Ok(());
            }
            let is_finished = |course: &Tracked, id: &str| {
                let (progress, _) = course.progress(&course.dates(), course.own_work(now).as_ref(), now);
                progress.iter().any(|it| it.id == id && it.state == WorkState::Done)
            };
            let finished = due.assignment().filter(|id| is_finished(&course, id));
            if let Some(assignment) = finished {
                row.marks.ticks.remove(assignment);
                row.marks.done.extend(dates_of(&dates, assignment).iter().map(|other| other.id.to_owned()));
            }
            untick(row, due);
            // The estimate would show the box as ticked again.
            let unticked = Tracked { row: row.clone(), ..course.clone() };
            row.marks.ticks.extend(finished.filter(|id| is_finished(&unticked, id)).map(|id| (id.to_owned(), false)));
            Ok(())
        })
    }
}

/// Whether all of an assignment's dates are ticked, and no open gap says that it has another deadline.
pub(super) fn is_ticked_off(assignment: &str, dates: &[&Due<'_>], gaps: &[Gap]) -> bool {
    let lacks_deadline =
        |gap: &Gap| gap.date_kind == DateKind::Deadline && gap.assignment.as_deref() == Some(assignment);
    !dates.is_empty() && dates.iter().all(|due| due.done) && !gaps.iter().any(lacks_deadline)
}

fn dates_of<'a>(dates: &'a [Due<'a>], assignment: &str) -> Vec<&'a Due<'a>> {
    dates.iter().filter(|due| !due.dismissed && due.assignment() == Some(assignment)).collect()
}

fn untick(row: &mut CourseRow, due: &Due<'_>) {
    for id in due.replaces.into_iter().chain([due.id]) {
        row.marks.done.remove(id);
    }
}
