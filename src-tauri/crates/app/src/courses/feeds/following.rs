//! Storing what a fetch of a calendar has found. The next reading of the course takes it in.

use itertools::Itertools;
use lectern_calendar::Calendar;
use lectern_calendar::following::Followed;
use lectern_calendar::parts::holds;
use lectern_course::recognition::guess_code;
use lectern_store::{FeedOrigin, FeedRow, Tx};
use lectern_types::{Code, CourseId, Error, RepoId, Result, clipped};

use super::{FeedChoice, FeedPart, FeedPreview};
use crate::courses::editing::apply;
use crate::courses::{CourseEdit, Courses, Tracked};

/// In characters.
const LONGEST_GUESS: usize = 24;

impl Courses {
    pub(crate) fn feed_preview(&self, calendar: &Calendar, code: Option<&str>) -> Result<FeedPreview> {
        let courses = self.base.read(|tx| tx.courses())?;
        let matches: Vec<_> = courses.iter().filter_map(|it| Some((calendar.part_called(&it.code)?, it))).collect();
        let parts = calendar.parts().into_iter().map(|(name, counts)| {
            let course = matches.iter().find(|(part, _)| *part == name).map(|(_, course)| course);
            let code = course.map_or_else(|| guessed_code(name), |course| course.code.clone());
            FeedPart { name: name.to_owned(), code, course: course.map(|course| course.id), counts: counts.into() }
        });
        let suggested = calendar.part_for(code).map(Into::into);
        let whole = calendar.counts().into();
        Ok(FeedPreview { name: calendar.name.clone(), parts: parts.collect(), whole, suggested })
    }

    /// Makes the course if it is new. If it follows this calendar already, the new origin takes the old one's place.
    pub(crate) fn follow(
        &self,
        tx: &Tx<'_>,
        FeedChoice { code, part }: FeedChoice,
        edits: Vec<CourseEdit>,
        origin: FeedOrigin,
        calendar: &Calendar,
    ) -> Result<CourseId> {
        if tx.kept_calendars()?.into_iter().any(|kept| FeedOrigin::File(kept.path) == origin) {
            return Err(Error::invalid("That file is Lectern's own export, which it keeps up to date."));
        }
        let mut row = self.find_or_make(tx, &code)?;
        apply(tx, &mut row, edits)?;
        tx.save_course(&row)?;
        let course = Tracked::of(tx, row)?;
        let is_same =
            |feed: &&FeedRow| feed.followed.part == part && (feed.origin == origin || feed.followed.is_of(calendar));
        let feed = match course.feeds.iter().find(is_same) {
            Some(old) => {
                old.origin.secret().map_or(Ok(()), |secret| tx.remove_secret(secret))?;
                FeedRow { origin, ..self.fetched(&course, old, calendar)? }
            }
            None => FeedRow {
                id: RepoId::random(),
                origin,
                followed: Followed::new(part).after(calendar, self.base.now(), &course.zone)?,
                is_news: false,
                fetched_at: self.base.now(),
                error: None,
            },
        };
        tx.save_feed(course.row.id, &feed).map(|()| course.row.id)
    }

    /// Nothing is stored if the feed has been removed or given another origin since it was fetched.
    pub(crate) fn store_fetch(&self, course: CourseId, feed: &FeedRow, outcome: Result<&Calendar>) -> Result<()> {
        self.base.write(|tx| {
            let course = Tracked::load(tx, course)?;
            let Some(old) = course.feed(feed.id).filter(|now| now.origin == feed.origin) else { return Ok(()) };
            let new = outcome.and_then(|calendar| self.fetched(&course, old, calendar));
            tx.save_feed(course.row.id, &new.unwrap_or_else(|error| FeedRow { error: Some(error), ..old.clone() }))
        })
    }

    pub(crate) fn unfollow(&self, tx: &Tx<'_>, course: CourseId, feed: RepoId) -> Result<()> {
        let course = Tracked::load(tx, course)?;
        let unknown = || Error::new(Code::NotFound, format!("{} does not follow that calendar.", course.row.code));
        tx.remove_feed(course.feed(feed).ok_or_else(unknown)?)
    }

    fn fetched(&self, course: &Tracked, old: &FeedRow, calendar: &Calendar) -> Result<FeedRow> {
        let fetched_at = self.base.now();
        let followed = old.followed.after(calendar, fetched_at, &course.zone)?;
        let is_news = old.is_news || followed.entries != old.followed.entries;
        Ok(FeedRow { id: old.id, origin: old.origin.clone(), followed, is_news, fetched_at, error: None })
    }
}

/// The code in a course's name, or else the beginning of the name.
fn guessed_code(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).join(" ");
    let is_code = |code: &String| {
        holds(name, code) && code.starts_with(char::is_alphabetic) && code.contains(|it: char| it.is_ascii_digit())
    };
    Some(guess_code(&words)).filter(is_code).unwrap_or_else(|| clipped(name, LONGEST_GUESS))
}
