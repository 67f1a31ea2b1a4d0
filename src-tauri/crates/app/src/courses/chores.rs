//! The times at which the clock alone gives a course something to sync, to nudge about or to show otherwise.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use lectern_store::Tx;
use lectern_types::Result;

use super::Tracked;
use super::inbox::{IDLE, NEAR};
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
        let mut times = vec![next_midnight(now, &self.zone)];
        times.extend([HOUR, DAY].map(|gap| shifted(self.row.synced_at?, gap)));
        for due in self.dates() {
            times.extend([-NEAR, MOMENT].map(|by| shifted(due.at, by)));
            let stated = due.stated.iter().flat_map(|stated| &stated.sources);
            times.extend(stated.map(|source| shifted(source.when.instant(&self.zone), MOMENT)));
        }
        times.push(self.with_own_work(now, |own| shifted(own?.last_commit_at()?, IDLE)));
        // A commit from a clock that is ahead counts once its time has come.
        let commits = self.members.iter().flat_map(|(member, _)| &member.work).flat_map(|work| &work.commits);
        times.push(commits.map(|commit| commit.at).filter(|&at| at > now).min());
        times.into_iter().flatten().collect()
    }
}
