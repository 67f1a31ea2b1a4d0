//! Background chores: syncing courses, nudges, Auto Pull's checks, backups and cleanup, each when its time has come.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use lectern_types::Result;

use crate::base::{Base, Changed};
use crate::clock::{DAY, next_midnight};
use crate::courses::Courses;
use crate::learner::Learner;
use crate::log::OrLog;
use crate::repos::{Occasion, Repos, next_background_check};
use crate::tracking::Tracking;

const BETWEEN_CLEANUPS: SignedDuration = DAY;
const AFTER_A_FAILURE: SignedDuration = SignedDuration::from_mins(15);
/// However much changes, rounds are this far apart.
const SHORTEST_REST: Duration = Duration::from_secs(60);

pub struct Housekeeper {
    base: Arc<Base>,
    repos: Arc<Repos>,
    courses: Arc<Courses>,
    learner: Arc<Learner>,
    tracking: Arc<Tracking>,
}

impl Housekeeper {
    pub(crate) fn new(
        base: Arc<Base>,
        repos: Arc<Repos>,
        courses: Arc<Courses>,
        learner: Arc<Learner>,
        tracking: Arc<Tracking>,
    ) -> Arc<Self> {
        Arc::new(Self { base, repos, courses, learner, tracking })
    }

    /// Does the chores on this thread for ever: now, after a change, and whenever one falls due.
    pub fn run_for_ever(&self) -> ! {
        loop {
            self.base.alarm.begin_round();
            let began = self.base.now();
            let done = self.do_due_chores();
            let next = self.next_chore(began);
            let retry = (done.is_err() || next.is_err()).then(|| self.base.now() + AFTER_A_FAILURE);
            done.or_log("do the chores");
            let due = next.ok().into_iter().chain(retry).min().unwrap_or(began);

            let ended = Instant::now();
            self.base.alarm.sleep(|| due.duration_since(self.base.now()));
            thread::sleep(SHORTEST_REST.saturating_sub(ended.elapsed()));
        }
    }

    /// Makes the housekeeper work out its next chore again, as after the computer has slept.
    pub fn wake(&self) {
        self.base.alarm.wake();
    }

    /// One round of the chores that are due.
    pub fn do_due_chores(&self) -> Result<()> {
        let backed_up = self.base.store.back_up_if_due(self.base.now());
        if let Err(error) = &backed_up {
            self.base.announce(Changed::BackupFailed(error.clone())).or_log("show a failed backup");
        }
        let synced = self.tracking.sync_and_remind();
        let (repos, cleaned_at) = self.base.read(|tx| Ok((tx.repos()?, tx.cleaned_at()?)))?;
        let due = cleaned_at.is_none_or(|at| self.base.now().duration_since(at).abs() >= BETWEEN_CLEANUPS);
        let cleaned = due.then(|| self.repos.clean_up()).transpose();
        self.learner.show_reviews_due();
        self.repos.auto_pull(&repos, Occasion::Background);
        backed_up.and(synced).and(cleaned.map(drop))
    }

    /// When the next chore after `after` falls due, if nothing changes.
    pub fn next_chore(&self, after: Timestamp) -> Result<Timestamp> {
        let mut times = self.courses.course_chores(after)?;
        self.base.read(|tx| {
            times.extend(tx.cleaned_at()?.map(|at| at + BETWEEN_CLEANUPS));
            times.extend(tx.repos()?.iter().filter_map(next_background_check));
            // Reviews fall due by the day.
            times.extend(next_midnight(after, &TimeZone::system()));
            Ok(times.into_iter().filter(|&time| time > after).min().unwrap_or(after + BETWEEN_CLEANUPS))
        })
    }
}
