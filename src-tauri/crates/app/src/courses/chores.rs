//! The times at which the clock alone gives a course something to sync, to nudge about or to show otherwise.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use lectern_store::NudgeChannel;
use lectern_types::Result;

use super::tracked::Tracked;
use super::typed::time_of_day;
use super::{CourseSettings, Courses};
use crate::clock::{DAY, HOUR, next_midnight};

/// A deadline has passed only after its own instant.
const MOMENT: SignedDuration = SignedDuration::from_secs(1);

impl Courses {
    /// In no order, and past ones among them.
    pub(crate) fn course_chores(&self, now: Timestamp) -> Result<Vec<Timestamp>> {
        let (courses, undelivered, settings): (_, _, CourseSettings) = self.base.read(|tx| {
            Ok((Tracked::all(tx)?, tx.undelivered_nudges(NudgeChannel::Desktop, now)?, tx.course_settings()?))
        })?;
        let mut times: Vec<_> = courses.iter().flat_map(|course| course.turning_points(now)).collect();
        // Nudges that the desktop could not show are tried again in an hour.
        if self.notifier.lock().is_some() && !undelivered.is_empty() {
            times.extend(now.checked_add(HOUR).ok());
        }
        let quiet_until = settings.quiet_hours.and_then(|it| time_of_day(&it.to).ok());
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
