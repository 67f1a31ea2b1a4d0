//! Following a calendar, and fetching it again at each sync.

use std::rc::Rc;

use itertools::Itertools;
use lectern_calendar::{Calendar, Lms};
use lectern_prompt::{fold, suggest_alias};
use lectern_store::{FeedOrigin, SecretRow, Tx};
use lectern_types::{Cancel, Code, CourseId, Error, RepoId, Result, Secret, SecretPurpose, counted};

use super::Tracking;
use super::feed_sources::FeedSource;
use crate::courses::{CourseEdit, FeedChoice, FeedPreview, FeedSelection};

/// How many of a calendar's courses an error names.
const MOST_LISTED: usize = 30;

/// What one sync has fetched so far. A student's courses share one calendar.
#[derive(Default)]
pub(super) struct Fetches(Vec<(FeedSource, Result<Rc<Calendar>>)>);

impl Tracking {
    /// What an address or a file holds. `code` is the course that it is meant for. Nothing is stored.
    pub fn preview_feed(&self, source: Secret, code: Option<String>) -> Result<FeedPreview> {
        let calendar = self.load(&self.typed_source(&source)?, &self.base.background.closing)?;
        self.courses.feed_preview(&calendar, code.as_deref())
    }

    /// All or nothing. Replies with the course of each choice.
    pub fn follow_feed(&self, source: Secret, choices: Vec<FeedChoice>) -> Result<Vec<CourseId>> {
        if choices.is_empty() {
            return Err(Error::invalid("Choose at least one course to follow."));
        }
        let (source, cancel) = (self.typed_source(&source)?, &self.base.background.closing);
        let calendar = self.load(&source, cancel)?;
        let parts = calendar.parts();
        if let Some(part) = choices.iter().filter_map(|it| it.part.as_deref()).find(|part| !parts.contains_key(part)) {
            return Err(Error::invalid(format!("The calendar has no course called “{part}”.")).hint(listed(&calendar)));
        }
        self.follow(&source, &calendar, choices, &[], cancel)
    }

    /// The same for one course, with no preview before it. `edits` are made to the course in the same step.
    pub fn follow_feed_as(
        &self,
        source: &Secret,
        code: &str,
        selection: &FeedSelection,
        edits: &[CourseEdit],
        cancel: &Cancel,
    ) -> Result<CourseId> {
        let source = self.typed_source(source)?;
        let calendar = self.load(&source, cancel)?;
        let choice = FeedChoice { code: code.to_owned(), part: selected(&calendar, code, selection)?.map(Into::into) };
        Ok(self.follow(&source, &calendar, vec![choice], edits, cancel)?[0])
    }

    /// Its entries go, and its address is erased. The course stays.
    pub fn unfollow_feed(&self, course: CourseId, feed: RepoId) -> Result<()> {
        let removed = self.secrets.change_secrets(|tx| self.courses.unfollow(tx, course, feed));
        removed.and(self.courses.read_course(course).map(drop))
    }

    /// A failure is stored with its feed, and stops nothing. `mend` is as for a pull.
    pub(super) fn fetch_feeds(
        &self,
        course: CourseId,
        fetches: &mut Fetches,
        cancel: &Cancel,
        mend: &dyn Fn(&Error) -> bool,
    ) -> Result<()> {
        for feed in self.base.read(|tx| tx.feeds(course))? {
            let source = || self.stored_source(&feed.origin, cancel);
            let source = source().or_else(|error| if mend(&error) { source() } else { Err(error) });
            let calendar = source.and_then(|source| match fetches.0.iter().find(|(known, _)| *known == source) {
                Some((_, outcome)) => outcome.clone(),
                None => {
                    let outcome = self.load(&source, cancel).map(Rc::new);
                    fetches.0.push((source, outcome.clone()));
                    outcome
                }
            });
            cancel.check()?;
            if let Err(error) = &calendar {
                tracing::warn!(error = %crate::log::Cause(error), "could not fetch a calendar");
            }
            self.courses.store_fetch(course, &feed, calendar.as_deref().map_err(Error::clone))?;
        }
        Ok(())
    }

    fn follow(
        &self,
        source: &FeedSource,
        calendar: &Calendar,
        choices: Vec<FeedChoice>,
        edits: &[CourseEdit],
        cancel: &Cancel,
    ) -> Result<Vec<CourseId>> {
        // Each course gets a secret of its own, which goes when that course stops following.
        let origins: Vec<_> = choices.iter().map(|_| self.sealed(source, cancel)).try_collect()?;
        let courses: Vec<CourseId> = self.secrets.change_secrets(|tx| {
            let each = choices.into_iter().zip(origins).map(|(choice, (origin, secret))| {
                let name = format!("calendar-{}", choice.code);
                let course = self.courses.follow(tx, choice, edits.to_vec(), origin, calendar)?;
                secret.map_or(Ok(()), |secret| self.keep_address(tx, &name, secret)).map(|()| course)
            });
            each.collect()
        })?;
        for &course in courses.iter().unique() {
            self.courses.read_course(course)?;
        }
        self.courses.deliver_nudges().map(|()| courses)
    }

    fn sealed(&self, source: &FeedSource, cancel: &Cancel) -> Result<(FeedOrigin, Option<SecretRow>)> {
        match source {
            FeedSource::File(path) => Ok((FeedOrigin::File(path.clone()), None)),
            FeedSource::Address(address) => {
                let purpose = SecretPurpose::Calendar { host: address.host() };
                let row = self.secrets.seal(String::new(), purpose, &address.secret(), cancel)?;
                Ok((FeedOrigin::Address { host: address.host(), secret: row.id }, Some(row)))
            }
        }
    }

    fn keep_address(&self, tx: &Tx<'_>, name: &str, row: SecretRow) -> Result<()> {
        let taken: Vec<String> = tx.secrets()?.iter().map(|other| fold(&other.name)).collect();
        let name = suggest_alias(name, |name| taken.contains(&fold(name)));
        tx.add_secret(&SecretRow { name, ..row }, self.base.now())
    }
}

/// Absent for the whole calendar.
fn selected<'a>(calendar: &'a Calendar, code: &str, selection: &FeedSelection) -> Result<Option<&'a str>> {
    // Once the term begins, such a calendar would bring the entries of every course.
    let is_still_empty = matches!(calendar.lms, Some(Lms::Canvas | Lms::Moodle)) && calendar.uids.is_empty();
    let (part, wanted) = match selection {
        FeedSelection::Whole => return Ok(None),
        FeedSelection::ByCode if calendar.parts().is_empty() && !is_still_empty => return Ok(None),
        FeedSelection::ByCode => (calendar.part_for(Some(code)), code),
        FeedSelection::Named(name) => (calendar.part_called(name), name.as_str()),
    };
    let message = format!("No single course of the calendar matches “{wanted}”. {}", listed(calendar));
    part.map(Some).ok_or_else(|| Error::new(Code::ChoiceNeeded, message))
}

fn listed(calendar: &Calendar) -> String {
    let parts = calendar.parts();
    let named = parts.iter().take(MOST_LISTED);
    let named = named.map(|(name, counts)| format!("“{name}” ({})", counted(counts.deadlines + counts.exams, "date")));
    let more = (parts.len() > MOST_LISTED).then(|| format!("and {} more", parts.len() - MOST_LISTED));
    match named.chain(more).join(", ") {
        all if all.is_empty() => "It names no course.".to_owned(),
        all => format!("It has {all}."),
    }
}
