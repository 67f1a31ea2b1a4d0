//! Courses: reading their repositories, and telling the student what is due and what has changed.

mod background;
mod briefing;
mod calendar;
mod choosing;
mod chores;
mod crawl;
mod dates;
mod documents;
mod editing;
mod feeds;
mod filling;
mod filtered;
mod gaps;
mod inbox;
mod kept_file;
mod listing;
mod locations;
mod lookup;
mod marks;
mod offer;
mod overview;
mod pages;
mod proposals;
mod reading;
mod relevance;
mod reminders;
mod scan;
mod shared;
mod showing;
mod staff;
mod standing;
mod summaries;
mod ticks;
mod tracked;
mod typed;
mod views;
mod work;

use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use lectern_store::{CourseRow, Tx};
use lectern_types::{Cancel, CourseId, Error, RepoId, Result};
use parking_lot::Mutex;

pub use self::background::InBackground;
pub(crate) use self::briefing::RelevantCourses;
pub use self::feeds::{CourseFeed, FeedChoice, FeedCounts, FeedPart, FeedPreview, FeedSelection, KeptCalendar};
pub(crate) use self::overview::quoted;
pub use self::proposals::{DateProposal, GapAnswer, GapPrompt, RejectedDate};
pub(crate) use self::tracked::{Tracked, bare, copied_file, find_course};
pub use self::views::*;
pub(crate) use self::work::first_changes;
use crate::base::{Base, Changed};
use crate::jobs::{Job, Jobs};
use crate::log::OrLog;
use crate::models::Models;

pub struct Courses {
    base: Arc<Base>,
    models: Arc<Models>,
    /// Each gives the number of files that it read.
    readings: Arc<Jobs<CourseId, (), usize>>,
    syncs: Arc<Jobs<CourseId, SyncPhase, usize>>,
    /// One course at a time, since they share a model and its quota.
    summarising: Arc<Jobs<()>>,
    gap_readings: Arc<Jobs<CourseId, (), GapAnswer>>,
    desktop: background::Desktop,
    /// Why a course's last round of model summaries fell short, if it did.
    summary_problems: Mutex<HashMap<CourseId, Option<Error>>>,
    /// With the time of the pull that each was judged by.
    offers: Mutex<HashMap<RepoId, (Timestamp, Option<CourseOffer>)>>,
    overview: Mutex<Option<Arc<overview::Overview>>>,
    /// Locked while the kept calendars are written, so that an older one never lands after a newer.
    exporting: Mutex<()>,
    /// Locked while nudges go to the desktop, so that none goes twice.
    notifier: Mutex<Option<Notifier>>,
}

impl Courses {
    pub(crate) fn new(base: Arc<Base>, models: Arc<Models>) -> Arc<Self> {
        Arc::new(Self {
            models,
            readings: Jobs::new(&base.background, |_| Ok(())),
            syncs: base.jobs(|_| Changed::Courses),
            summarising: base.jobs(|()| Changed::Courses),
            gap_readings: base.jobs(|_| Changed::Courses),
            desktop: Default::default(),
            summary_problems: Mutex::default(),
            offers: Mutex::default(),
            overview: Mutex::default(),
            exporting: Mutex::default(),
            notifier: Mutex::default(),
            base,
        })
    }

    fn change<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let result = self.base.write(work)?;
        self.update_kept_calendars().or_log("update the kept calendars");
        self.base.announce(Changed::Courses).map(|()| result)
    }

    fn change_course<T>(&self, course: CourseId, work: impl FnOnce(&Tx<'_>, &mut CourseRow) -> Result<T>) -> Result<T> {
        self.change(|tx| {
            let mut row = tx.course(course)?;
            let result = work(tx, &mut row)?;
            tx.save_course(&row).map(|()| result)
        })
    }

    /// Shows the course as syncing from now until the job has run. Syncs may overlap: their pulls join, and their
    /// readings take turns.
    pub(crate) fn start_sync(&self, course: CourseId, cancel: &Cancel) -> SyncJob {
        self.syncs.start_beside(course, SyncPhase::Pulling, cancel)
    }
}

/// Shows a nudge on the desktop, and says whether it could.
type Notifier = Box<dyn Fn(&Nudge) -> bool + Send>;

pub(crate) type SyncJob = Job<CourseId, SyncPhase, usize>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SyncPhase {
    Pulling,
    Reading,
}
