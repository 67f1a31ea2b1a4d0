//! When courses are pulled and read: on demand, after any pull, and daily.

use jiff::SignedDuration;
use lectern_store::CourseRow;
use lectern_types::{Cancel, Code, CourseId, RepoId, Result};

use super::Tracked;
use super::views::SyncReport;
use crate::App;
use crate::clock::{DAY, is_within};
use crate::log::OrLog;

/// A failed sync is tried again after this, and what a reminder says of the work rests on a pull that is no older.
pub(super) const HOUR: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Pulling,
    Reading,
}

impl App {
    pub fn sync_courses(&self) -> Result<()> {
        self.sync_all(&Cancel::default(), &mut |repo| drop(self.pull(repo))).map(drop)
    }

    /// The same with the caller's own way to pull. A pull's failure is stored with its repository, and stops nothing.
    pub fn sync_all(&self, cancel: &Cancel, pull: &mut dyn FnMut(RepoId)) -> Result<SyncReport> {
        let (mut report, mut pulled) = (SyncReport::default(), Vec::new());
        let courses = self.store.read(|tx| tx.courses())?;
        for course in &courses {
            // Two courses may share a repository.
            let mut once = |repo| {
                if !pulled.contains(&repo) && !cancel.is_cancelled() {
                    pulled.push(repo);
                    pull(repo);
                }
            };
            report.files_read += self.sync(course.id, &mut once)?;
            cancel.check()?;
        }
        // No course's news waits for a model.
        courses.iter().for_each(|course| self.write_summaries(course.id, cancel));
        Ok(report)
    }

    /// Returns how many files were read.
    pub(super) fn sync(&self, course: CourseId, pull: &mut dyn FnMut(RepoId)) -> Result<usize> {
        self.course_jobs.syncing.lock().insert(course, Phase::Pulling);
        let mut work = || {
            self.publish_courses()?;
            self.store.read(|tx| tx.members(course))?.iter().for_each(|member| pull(member.repo));
            self.course_jobs.syncing.lock().insert(course, Phase::Reading);
            self.store.write(|tx| tx.save_course(&CourseRow { synced_at: Some(self.now()), ..tx.course(course)? }))?;
            self.read_and_nudge(course)
        };
        let read = work();
        self.course_jobs.syncing.lock().remove(&course);
        self.publish_courses()?;
        // A course that was removed meanwhile needs nothing more.
        read.or_else(|error| if error.code == Code::NotFound { Ok(0) } else { Err(error) })
    }

    /// Reads the courses that a repository belongs to, unless a sync is about to. Nobody asked, so a failure waits for
    /// the next sync to report it.
    pub(crate) fn read_courses_with(&self, repo: RepoId) {
        for course in self.store.read(|tx| tx.courses_with(repo)).unwrap_or_default() {
            if self.course_jobs.syncing.lock().get(&course) != Some(&Phase::Pulling) {
                self.read_course(course).and_then(|_| self.deliver_nudges()).or_log("read a course");
            }
        }
    }

    /// Syncs the courses that are due, reminds of what is near, and delivers what is waiting.
    pub(crate) fn tend_courses(&self) -> Result<()> {
        let (now, mut result) = (self.now(), Ok(()));
        for course in self.store.read(Tracked::all)? {
            let has_waited = |gap| !course.row.synced_at.is_some_and(|at| is_within(at, now, gap));
            let id = course.row.id;
            let has_failed = course.members.iter().any(|(member, row)| member.error.is_some() || row.error.is_some());
            let would_nudge = self.has_reminders_due(&course)?;
            let done = if has_waited(DAY) || (has_waited(HOUR) && (has_failed || would_nudge)) {
                self.sync(id, &mut |repo| self.pull_quietly(repo)).map(|_| {
                    // Daily, and not at each retry.
                    if has_waited(DAY) {
                        self.in_background(move |app| app.write_summaries(id, &Cancel::default()));
                    }
                })
            } else if would_nudge {
                self.raise_reminders(id)
            } else {
                Ok(())
            };
            result = result.and(done);
        }
        // States and wording follow the clock.
        if self.store.read(|tx| tx.courses()).is_ok_and(|all| !all.is_empty()) {
            self.publish_courses()?;
        }
        result.and(self.deliver_nudges())
    }

    fn read_and_nudge(&self, course: CourseId) -> Result<usize> {
        // The dates that are known are near, whether or not the course can be read just now.
        let read = self.read_course(course);
        self.raise_reminders(course)?;
        self.deliver_nudges()?;
        read
    }
}
