//! Syncing a course: pulling its repositories, fetching its calendars, reading it and raising its nudges. On demand, and daily.

use std::collections::HashSet;
use std::sync::Arc;

use lectern_store::CourseRow;
use lectern_types::{Cancel, Code, CourseId, Error, RepoId, Result};

use super::Tracking;
use super::feeds::Fetches;
use crate::base::Changed;
use crate::clock::{DAY, HOUR, is_within};
use crate::courses::{CourseSettingsEdit, SyncJob, SyncPhase, Tracked};
use crate::jobs::Watch;
use crate::log::OrLog;

impl Tracking {
    /// Returns how many documents were new or changed. A pull's failure is stored with its repository, and stops
    /// nothing. It is tried once more if `mend` can remove the cause, as by unlocking the vault.
    pub fn sync_courses(&self, watch: Watch<'_>, mend: impl Fn(&Error) -> bool) -> Result<usize> {
        let pull = |repo| self.repos.pull(repo, Watch { cancel: watch.cancel.clone(), ..watch });
        let mut pulled = HashSet::new();
        let mut fetches = Fetches::default();
        let mut files_read = 0;
        let courses = self.base.read(|tx| tx.courses())?;
        for course in &courses {
            let job = self.courses.start_sync(course.id, &watch.cancel);
            files_read += self.sync(course.id, job, &mut fetches, &mend, |repo| {
                // Two courses may share a repository.
                if pulled.insert(repo) && pull(repo).is_err_and(|error| mend(&error)) {
                    _ = pull(repo);
                }
            })?;
            watch.cancel.check()?;
        }
        // Last, so that no course's nudges wait for a model.
        courses.iter().for_each(|course| self.courses.write_summaries(course.id, &watch.cancel));
        Ok(files_read)
    }

    /// All or nothing. Turning the model's summaries on starts a sync, which writes them.
    pub fn edit_course_settings(self: &Arc<Self>, edits: Vec<CourseSettingsEdit>) -> Result<()> {
        let starts_summaries = edits.iter().any(|edit| matches!(edit, CourseSettingsEdit::ModelSummaries(true)));
        self.courses.save_settings(edits)?;
        let courses = if starts_summaries { self.base.read(|tx| tx.courses())? } else { Vec::new() };
        courses.iter().try_for_each(|course| self.sync_soon(course.id))
    }

    /// Syncs a course in the background, if the host stays open for that.
    pub(super) fn sync_soon(self: &Arc<Self>, course: CourseId) -> Result<()> {
        if self.base.environment.stays_open {
            let tracking = self.clone();
            let job = self.courses.start_sync(course, &Cancel::default());
            self.base.background.spawn(move || {
                let pull = |repo| _ = tracking.repos.pull(repo, Watch::default());
                tracking.sync(course, job, &mut Fetches::default(), &|_| false, pull).or_log("sync a course");
                tracking.courses.write_summaries(course, &Cancel::default());
            });
        }
        self.base.announce(Changed::Courses)
    }

    /// Returns how many files were read.
    fn sync(
        &self,
        course: CourseId,
        job: SyncJob,
        fetches: &mut Fetches,
        mend: &dyn Fn(&Error) -> bool,
        mut pull: impl FnMut(RepoId),
    ) -> Result<usize> {
        let synced = job.run(|job| {
            job.report_now(SyncPhase::Pulling);
            for member in self.base.read(|tx| tx.members(course))? {
                pull(member.repo);
                job.cancel().check()?;
            }
            self.fetch_feeds(course, fetches, job.cancel(), mend)?;
            job.report_now(SyncPhase::Reading);
            self.base
                .write(|tx| tx.save_course(&CourseRow { synced_at: Some(self.base.now()), ..tx.course(course)? }))?;
            // The dates that are known still get their reminders if the course cannot be read just now.
            let read = self.courses.read_course(course);
            self.raise_reminders(course)?;
            self.courses.deliver_nudges().and(read)
        });
        // A course that was removed meanwhile needs nothing more.
        synced.or_else(|error| if error.code == Code::NotFound { Ok(0) } else { Err(error) })
    }

    /// Syncs the courses that are due, reminds of what is near, and delivers what is waiting.
    ///
    /// A failed sync is tried again after an hour, and a reminder rests on a pull that is at most that old.
    pub(crate) fn sync_and_remind(&self) -> Result<()> {
        let now = self.base.now();
        let mut result = Ok(());
        let mut fetches = Fetches::default();
        for course in self.base.read(Tracked::all)? {
            let has_waited = |gap| !course.row.synced_at.is_some_and(|at| is_within(at, now, gap));
            let id = course.row.id;
            let has_failed = course.members.iter().any(|(member, row)| member.error.is_some() || row.error.is_some())
                || course.feeds.iter().any(|feed| feed.error.is_some());
            let would_nudge = self.courses.has_reminders_due(&course)?;
            if has_waited(DAY) || (has_waited(HOUR) && (has_failed || would_nudge)) {
                let job = self.courses.start_sync(id, &Cancel::default());
                let synced = self.sync(id, job, &mut fetches, &|_| false, |repo| self.repos.pull_automatically(repo));
                // Summaries are written daily, and not at each retry.
                if synced.is_ok() && has_waited(DAY) {
                    let courses = self.courses.clone();
                    self.base.background.spawn(move || courses.write_summaries(id, &Cancel::default()));
                }
                result = result.and(synced.map(drop));
            } else if would_nudge {
                result = result.and(self.raise_reminders(id));
            }
        }
        // States and wording follow the clock.
        if self.base.read(|tx| tx.courses()).is_ok_and(|all| !all.is_empty()) {
            self.base.announce(Changed::Courses)?;
        }
        result.and(self.courses.deliver_nudges())
    }

    fn raise_reminders(&self, course: CourseId) -> Result<()> {
        self.courses.raise_reminders(course, |tx, course, assignment| self.learner.missed_ideas(tx, course, assignment))
    }
}
