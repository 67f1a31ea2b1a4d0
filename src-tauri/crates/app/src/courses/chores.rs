//! The times at which the clock alone gives a course something to sync, to nudge about or to show otherwise.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use lectern_store::{Outlet, Tx};
use lectern_types::Result;

use super::Tracked;
use super::marks::time_of_day;
use super::sync::HOUR;
use super::views::CourseSettings;
use crate::App;
use crate::clock::DAY;
use crate::housekeeping::next_midnight;

/// A deadline has passed only after its own instant.
const MOMENT: SignedDuration = SignedDuration::from_secs(1);

impl App {
    /// In no order, and past ones among them.
    pub(crate) fn course_chores(&self, tx: &Tx<'_>, now: Timestamp) -> Result<Vec<Timestamp>> {
        let mut times: Vec<_> = Tracked::all(tx)?.iter().flat_map(|course| course.turning_points(now)).collect();
        // The desktop may be able to show them by then.
        if self.course_jobs.notifier.lock().is_some() && !tx.nudges_for(Outlet::Desktop, now)?.is_empty() {
            times.extend(now.checked_add(HOUR).ok());
        }
        let quiet_until = tx.course_settings::<CourseSettings>()?.quiet_hours.and_then(|it| time_of_day(&it.to).ok());
        if let Some(end) = quiet_until {
            let zone = TimeZone::system();
            let today = zone.to_datetime(now).date();
            let days = [Some(today), today.tomorrow().ok()].into_iter().flatten();
            times.extend(days.filter_map(|day| zone.to_timestamp(day.to_datetime(end)).ok()));
        }
        Ok(times)
    }
}

impl Tracked {
    pub(super) fn turning_points(&self, now: Timestamp) -> Vec<Timestamp> {
        // Dates come from strangers' files, and may lie at the calendar's end.
        let shifted = |time: Timestamp, by: SignedDuration| time.checked_add(by).ok();
        // Every stage of a reminder begins at midnight.
        let mut times = vec![next_midnight(now, &self.zone)];
        times.extend([HOUR, DAY].map(|gap| shifted(self.row.synced_at?, gap)));
        for due in self.dates() {
            times.push(shifted(due.at, MOMENT));
            let stated = due.stated.iter().flat_map(|stated| &stated.sources);
            times.extend(stated.map(|source| shifted(source.when.instant(&self.zone), MOMENT)));
        }
        // A commit from a clock that is ahead counts once its time has come.
        let commits = self.members.iter().flat_map(|(member, _)| &member.work).flat_map(|work| &work.commits);
        times.push(commits.map(|commit| commit.at).filter(|&at| at > now).min());
        times.into_iter().flatten().collect()
    }
}
