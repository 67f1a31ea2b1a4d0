//! Courses: tracking their repositories, reading them, and telling the student what is due and what has changed.

mod briefing;
mod calendar;
mod choosing;
mod chores;
mod crawl;
mod documents;
mod inbox;
mod listing;
mod lookup;
mod marks;
mod offer;
mod overview;
mod pages;
mod reading;
mod relevance;
mod reminders;
mod scan;
mod staff;
mod standing;
mod summaries;
mod sync;
mod tracking;
pub(crate) mod views;
mod work;

use std::collections::HashMap;
use std::sync::Arc;

use jiff::tz::TimeZone;
use lectern_course::schedule::RepoPath;
use lectern_prompt::{fold, mention};
use lectern_store::{CourseRow, MemberRow, RepoRow, Tx};
use lectern_types::{Code, CourseId, Error, RepoId, Result};
use parking_lot::Mutex;

pub(crate) use self::overview::quoted;
use self::views::{Course, CourseOffer, CoursePlace, CourseSettings, Courses};
use crate::{App, Event};

/// What this process is doing about courses.
#[derive(Default)]
pub(crate) struct Jobs {
    /// One reading of a course at a time. Its lock is taken before any other.
    reading: Mutex<HashMap<CourseId, Arc<Mutex<()>>>>,
    syncing: Mutex<HashMap<CourseId, sync::Phase>>,
    /// With the time of the pull that each was judged by.
    offers: Mutex<HashMap<RepoId, (jiff::Timestamp, Option<CourseOffer>)>>,
    summarising: Mutex<()>,
    /// Why a course's last round of model summaries fell short, if it did.
    summary_problems: Mutex<HashMap<CourseId, Option<Error>>>,
    overview: Mutex<Option<Arc<overview::Overview>>>,
    notifier: Mutex<Option<inbox::Notifier>>,
    /// Held while nudges go to the desktop, so that none goes twice.
    notifying: Mutex<()>,
}

/// A course with its repositories.
#[derive(Clone)]
pub(crate) struct Tracked {
    pub row: CourseRow,
    pub members: Vec<(MemberRow, RepoRow)>,
    pub zone: TimeZone,
}

impl Tracked {
    pub fn load(tx: &Tx<'_>, course: CourseId) -> Result<Self> {
        Self::of(tx, tx.course(course)?)
    }

    pub fn all(tx: &Tx<'_>) -> Result<Vec<Self>> {
        tx.courses()?.into_iter().map(|row| Self::of(tx, row)).collect()
    }

    fn of(tx: &Tx<'_>, row: CourseRow) -> Result<Self> {
        let members = tx.members(row.id)?.into_iter().map(|member| tx.repo(member.repo).map(|repo| (member, repo)));
        let zone = TimeZone::get(&row.choices.time_zone).unwrap_or_else(|_| TimeZone::system());
        Ok(Self { members: members.collect::<Result<_>>()?, row, zone })
    }

    pub fn member(&self, repo: RepoId) -> Option<&(MemberRow, RepoRow)> {
        self.members.iter().find(|(member, _)| member.repo == repo)
    }

    /// Absent if its repository has left the course.
    pub fn place(&self, RepoPath { repo, path }: &RepoPath) -> Option<CoursePlace> {
        let (member, row) = self.member(*repo)?;
        let site = self.row.choices.pages_url.as_deref().filter(|_| !member.role.is_work());
        Some(CoursePlace {
            repo: *repo,
            alias: row.alias.clone(),
            path: path.clone(),
            mention: mention::spell(&row.alias, path),
            url: site.and_then(|site| pages::page_url(site, path)),
        })
    }
}

impl App {
    pub fn courses(&self) -> Result<Courses> {
        self.store.read(|tx| self.courses_view(tx))
    }

    /// The course with this code, in any letter case and with or without spaces.
    pub fn course(&self, code: &str) -> Result<Course> {
        self.store.read(|tx| self.course_view(tx, &Tracked::of(tx, require_course(tx, code)?)?))
    }

    pub fn course_by_id(&self, course: CourseId) -> Result<Course> {
        self.store.read(|tx| self.course_view(tx, &Tracked::load(tx, course)?))
    }

    pub(crate) fn publish_courses(&self) -> Result<()> {
        self.publish(|tx| Ok(Event::Courses { courses: self.courses_view(tx)? }))
    }

    fn courses_view(&self, tx: &Tx<'_>) -> Result<Courses> {
        let all = Tracked::all(tx)?;
        let courses = all.iter().map(|course| self.course_view(tx, course)).collect::<Result<_>>()?;
        let (inbox, settings): (_, CourseSettings) =
            (inbox::views(&all, tx.nudges(inbox::SHOWN)?, self.now()), tx.course_settings()?);
        let problem = |course: &Tracked| self.course_jobs.summary_problems.lock().get(&course.row.id)?.clone();
        let summary_problem = all.iter().find_map(problem).filter(|_| settings.model_summaries);
        Ok(Courses { courses, inbox, settings, summary_problem })
    }

    /// Writes, and then shows the window the result.
    fn change_courses<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let result = self.store.write(work)?;
        self.publish_courses()?;
        Ok(result)
    }

    fn change_course<T>(&self, course: CourseId, work: impl FnOnce(&Tx<'_>, &mut CourseRow) -> Result<T>) -> Result<T> {
        self.change_courses(|tx| {
            let mut row = tx.course(course)?;
            let result = work(tx, &mut row)?;
            tx.save_course(&row).map(|()| result)
        })
    }
}

/// `DS 300`, `ds-300` and `DS300` are one code.
fn bare(code: &str) -> String {
    fold(code).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

fn find_course(tx: &Tx<'_>, code: &str) -> Result<Option<CourseRow>> {
    Ok(tx.courses()?.into_iter().find(|course| bare(&course.code) == bare(code)))
}

fn require_course(tx: &Tx<'_>, code: &str) -> Result<CourseRow> {
    let codes = tx.courses()?.into_iter().map(|course| course.code).collect::<Vec<_>>().join(", ");
    let hint =
        if codes.is_empty() { "No course is tracked yet.".to_owned() } else { format!("The courses are {codes}.") };
    find_course(tx, code)?
        .ok_or_else(|| Error::new(Code::NotFound, format!("There is no course called {code}.")).hint(hint))
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(Code::InvalidInput, message)
}
